"""Runs every benchmark, or those named, each in a process of its own: python -m benchmarks [NAME...]"""

import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent


def main():
    names = sys.argv[1:] or sorted(
        path.stem
        for path in FOLDER.glob("[a-z]*.py")
        if not path.stem.endswith("_naive") and "def main(" in path.read_text()
    )
    failed = []
    for name in names:
        print(f"\n== {name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], cwd=FOLDER.parent).returncode:
            failed.append(name)
    sys.exit(f"failed: {', '.join(failed)}" if failed else 0)


main()
