#!/usr/bin/env bash
# Sets the last commit up by ./play, from a wheel and from its git URL, each in a new environment, and plays from there.
# Usage: scripts/try-install.sh [PYTHON...]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export TABLEGHOST_HOME=$scratch/home
unset PYTHONPATH
quiet=(--mic off --speaker off --json)

plays() { # lines to type over and over, then the arguments
  local lines=$1
  shift
  for _ in $(seq 200); do printf '%b' "$lines"; done >typed
  "$program" "$@" "${quiet[@]}" <typed >events
  grep -q '"event": "end"' events
}

from_launcher() {
  rm -rf "Jörgs Spiele" && git clone -q "$root" "Jörgs Spiele"
  program="Jörgs Spiele/play"
  mkdir -p first && ln -sf "$("$python" -c 'import sys; print(sys.executable)')" first/python3
  PATH=$scratch/first:$PATH "$program" --version
  [ "$("Jörgs Spiele/.venv/bin/python" --version)" = "$("$python" --version)" ]
}

from_wheel() {
  "$python" -m venv --clear env
  env/bin/pip wheel -q --no-deps -w wheels "git+file://$root"
  env/bin/pip install -q wheels/tableghost-*.whl
  program=env/bin/tableghost
}

from_git() {
  "$python" -m venv --clear env
  env/bin/pip install -q "git+file://$root"
  program=env/bin/tableghost
}

for python in "${@:-python3}"; do
  for source in launcher wheel git; do
    "from_$source"
    "$program" demo --speaker demo.wav --json </dev/null >events
    grep -q '"by": "camera"' events
    plays 'door 1\ndoor 2\ndoor 3\ngo\n' play ghost --players Ada --table virtual --doors 1 --seed 1
    plays 'roll\ndone\nyes\n' play gifts --players Ada --seed 1
    "$program" sheet print standard --out sheet.pdf >/dev/null
    named=tableghost && [ $source != launcher ] || named=./play
    [[ $("$program" games --retell 99 2>&1) = *" $named games"* ]] # a remedy fits the install
    echo "$("$python" --version), from $source: the demo and both games ran"
  done
done
