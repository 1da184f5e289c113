#!/usr/bin/env bash
# Runs the working tree on Windows Python under Wine: play.cmd sets it up, scripts/tour.py plays it, and the tests
# of what differs on Windows follow. It needs Debian's wine64, wine, binutils and espeak-ng, micromamba, the network and 3 GB.
# Usage: scripts/try-windows.sh [VERSION]. What it installs is kept in $WINE_WORK for the next run.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
version=${1:-3.11}
work=${WINE_WORK:-${XDG_CACHE_HOME:-$HOME/.cache}/tableghost/wine}
python=$work/python$version
copy="$work/Jörgs Spiele $version" # such paths are common, and trip libraries up

export WINEPREFIX=$work/prefix WINEDEBUG=-all WINEPATH="Z:$python;Z:$python/Library/bin" LC_ALL=C.UTF-8
# Microsoft's C runtime, which comes with Python, in place of Wine's; and no dialogs.
export WINEDLLOVERRIDES='ucrtbase=n,b;mscoree=;mshtml=;winedbg.exe='
export TABLEGHOST_MODELS="Z:$copy/Modelle"
unset PYTHONPATH LANGUAGE

windows() { # Under Wine, Python starts only if all three of its streams are pipes.
  true | wine "$@" 2>&1 | cat
}

install_python() {
  micromamba create -y -q -r "$work/mamba" -p "$python" --platform win-64 -c conda-forge "python=$version"
  # Wine 8 crashes in WMI and CopyFile2, which Python can do without, and lacks the library that seeds Rust.
  sed -i 's/hasattr(_winapi, "CopyFile2")/False/' "$python/Lib/shutil.py"
  rm -f "$python/DLLs/_wmi.pyd"
  printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$work/random.def"
  ld -m i386pep --shared -e 0 -o "$python/bcryptprimitives.dll" "$work/random.def"
}

mkdir -p "$copy/Modelle"
[ -e "$python/bcryptprimitives.dll" ] || install_python
[ -d "$WINEPREFIX" ] || wine winecfg -v win10 >/dev/null 2>&1
# Started by a program, Wine's services and its desktop would keep that program's pipes open.
wineserver -w
wineserver -p
trap 'wineserver -k' EXIT
wine wineboot >/dev/null 2>&1
windows "$python/python.exe" -c 'import ctypes, time; ctypes.windll.user32.GetDesktopWindow(); time.sleep(1e5)' >/dev/null &

cd "$copy"
rm -rf assistant tests
git -C "$root" ls-files -zco --exclude-standard | tar -C "$root" --null --ignore-failed-read -T - -c | tar -x
cp -ru "${XDG_CACHE_HOME:-$HOME/.cache}"/tableghost/models/{vosk-*,*.task} Modelle/ 2>/dev/null || true

mkdir -p "$work/zip" && cp play.cmd "$work/zip"
(cd "$work/zip" && ! windows cmd /c play.cmd demo) | grep Unpack
windows cmd /c play.cmd --version
windows cmd /c play.cmd demo --mic off --speaker off --json | grep '"by": "camera"'
own=.venv-windows/Scripts/python.exe
export PYTHONPATH="Z:$copy" # as play.cmd does
windows $own scripts/tour.py "Z:$copy/$own" -m assistant
windows $own -c "from assistant.setup import starters as s; s.add('login'); print(s.place_of('login').stat().st_size); s.remove('login')"
espeak-ng -v en-us -s 140 -m -w Tür.wav '<break time="600ms"/>door seven<break time="900ms"/>'
windows $own -m assistant listen --expect door --engine vosk --json Tür.wav | grep '"door 7"'
if windows $own -c 'import pocketsphinx' >/dev/null; then
  windows $own -m assistant listen --expect door --engine pocketsphinx --json Tür.wav | grep '"door 7"'
fi
windows $own -m pip install -q -c constraints.txt pytest hypothesis pillow-heif psutil
# These need eSpeak's command, OpenSSL's or process groups.
needs_linux='spoken or quiet_grows or by_voice or blind_player or heard_anew or not_listening or certificate or process_group'
windows $own -m pytest -q -p no:cacheprovider -m 'not live' -k "not ($needs_linux)" \
  tests/{systems,store,host,menu,replay} tests/phones/test_seats.py tests/audio/test_windows.py
