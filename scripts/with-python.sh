#!/usr/bin/env bash
# Runs the first Python that suits, with these arguments.
root=$(cd "$(dirname "$0")/.." && pwd)
for python in "$root/.venv/bin/python" python3 python3.13 python3.12 python3.11 python3.14 python3.15; do
  "$python" "$root/scripts/prepare.py" suits </dev/null >/dev/null 2>&1 && exec "$python" "$@"
done
case ${LANGUAGE:-${LC_ALL:-${LC_MESSAGES:-${LANG:-}}}} in
  de*) echo "Tableghost braucht Python 3.11 bis 3.15 für 64 Bit; installiere Python 3.14 von python.org und starte noch einmal." ;;
  *) echo "Tableghost needs Python 3.11 to 3.15 for 64 bits; install Python 3.14 from python.org and run this again." ;;
esac >&2
exit 1
