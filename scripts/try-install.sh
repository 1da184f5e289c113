#!/usr/bin/env bash
# Installs the last commit from a wheel and from its git URL, each into a new environment, and plays from there.
# Usage: scripts/try-install.sh [PYTHON...]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export TABLEGHOST_HOME=$scratch/home
quiet=(--mic off --speaker off --json)

plays() { # lines to type over and over, then the arguments
  local lines=$1
  shift
  for _ in $(seq 200); do printf '%b' "$lines"; done >typed
  env/bin/tableghost "$@" "${quiet[@]}" <typed >events
  grep -q '"event": "end"' events
}

for python in "${@:-python3}"; do
  for source in wheel git; do
    "$python" -m venv --clear env
    target=git+file://$root
    if [ $source = wheel ]; then
      env/bin/pip wheel -q --no-deps -w wheels "$target"
      target=$(echo wheels/tableghost-*.whl)
    fi
    env/bin/pip install -q "$target"
    env/bin/tableghost demo --speaker demo.wav --json </dev/null >events
    grep -q '"by": "camera"' events
    plays 'door 1\ndoor 2\ndoor 3\ngo\n' play ghost --players Ada --table virtual --doors 1 --seed 1
    plays 'roll\ndone\nyes\n' play gifts --players Ada --seed 1
    env/bin/tableghost sheet print standard --out sheet.pdf >/dev/null
    echo "$("$python" --version), from $source: the demo and both games ran"
  done
done
