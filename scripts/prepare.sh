# Sourced by ./play and ./check, with $root set. It writes to standard error only, so --json stays clean.

venv=$root/.venv

tell() { # English, German
  case ${LANGUAGE:-${LC_ALL:-${LC_MESSAGES:-${LANG:-}}}} in
    de*) printf '%s\n' "$2" >&2 ;;
    *) printf '%s\n' "$1" >&2 ;;
  esac
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; elif [ -t 0 ]; then sudo "$@"; else sudo -n "$@"; fi
}

# Debian's names. Other systems bring their own speech engine, or get a remedy from `tableghost doctor`.
install_system_packages() {
  command -v apt-get >/dev/null || return 0
  local missing=() name
  for name in "$@"; do
    # Newer releases have renamed some libraries with the ending t64.
    dpkg-query -W -f '${Status}\n' "$name" "${name}t64" 2>/dev/null | grep -q 'ok installed' || missing+=("$name")
  done
  [ ${#missing[@]} = 0 ] && return 0
  tell "Installing ${missing[*]}." "Ich installiere ${missing[*]}."
  as_root apt-get update -qq >&2 || true
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null && return 0
  tell "Some system libraries are missing; when you are online, run: sudo apt-get install ${missing[*]}" \
    "Es fehlen Systembibliotheken; hol sie mit Netz so: sudo apt-get install ${missing[*]}"
  return 1
}

make_environment() {
  "$venv/bin/python" -m pip --version >/dev/null 2>&1 && return 0
  local python
  for python in python3 python3.13 python3.12 python3.11; do
    "$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' 2>/dev/null || continue
    "$python" -c 'import ensurepip' 2>/dev/null || install_system_packages "$python-venv" || return 1
    "$python" -m venv --clear "$venv" >&2
    return
  done
  tell "Tableghost needs Python 3.11, 3.12 or 3.13; install one from python.org and run this again." \
    "Tableghost braucht Python 3.11, 3.12 oder 3.13; installiere eines von python.org und starte dann noch einmal."
  return 1
}

install_project() { # a name for this set of packages, pip's extras, more options for pip
  local stamp=$venv/installed-$1 wanted
  wanted=$(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)$root
  [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return 0
  make_environment || return 1
  tell "Installing Python packages. This takes a few minutes, once." "Ich installiere Python-Pakete. Das dauert einmalig ein paar Minuten."
  if (cd "$root" && "$venv/bin/python" -m pip install -q --retries 2 -c constraints.txt -e ".$2" "${@:3}" >"$venv/pip.log" 2>&1); then
    printf '%s\n' "$wanted" >"$stamp"
  else
    tell "The Python packages could not be installed; connect to the network and run this again, or read $venv/pip.log." \
      "Die Python-Pakete ließen sich nicht installieren; stell eine Netzverbindung her und starte noch einmal, oder lies $venv/pip.log."
    return 1
  fi
}

runtime_packages=(espeak-ng libportaudio2 libgl1 libglib2.0-0 libegl1 libgles2)
