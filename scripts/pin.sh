#!/usr/bin/env bash
# Rewrites constraints.txt for every platform. Needs uv. PyObjC pins its own 150 frameworks, so they are left out.
set -euo pipefail
cd "$(dirname "$0")/.."
pins=$(uv pip compile -q pyproject.toml --all-extras --universal --python-version 3.11 --no-annotate --no-header)
{ echo "# Written by scripts/pin.sh."; grep -v '^pyobjc-framework' <<<"$pins"; } >constraints.txt
