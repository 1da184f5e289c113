"""The installer behind ./play, play.cmd and ./check: sets up whatever is missing.

    prepare.py          what playing needs
    prepare.py check    what the checks need
    prepare.py suits    only tells, by its exit, whether this Python will do

It needs only the standard library, and writes only to standard error, so that --json stays clean.
"""

import contextlib
import hashlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WINDOWS = sys.platform == "win32"
VENV = ROOT / (".venv-windows" if WINDOWS else ".venv")
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
OLDEST, NEWEST = (3, 11), (3, 15)
# Debian's names. Other systems bring their own speech engine, or get a remedy from the doctor.
FOR_PLAYING = ("espeak-ng", "libportaudio2", "libgl1", "libglib2.0-0", "libegl1", "libgles2")
FOR_CHECKS = ("pulseaudio", "pulseaudio-utils", "libasound2-plugins", "libglib2.0-bin", "strace")
BROWSERS = {"chromium": "chromium", "firefox": "firefox-esr"}
_GERMAN = 0x07


def suits() -> bool:
    """Wheels are lacking for 32 bits, for free threading and for Windows on Arm, which runs the x64 build instead."""
    has_wheels = sysconfig.get_platform() == "win-amd64" if WINDOWS else sys.maxsize > 2**32
    return OLDEST <= sys.version_info[:2] <= NEWEST and has_wheels and not sysconfig.get_config_var("Py_GIL_DISABLED")


def tell(english: str, german: str) -> None:
    if sys.platform == "win32":
        import ctypes

        in_german = ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == _GERMAN
    else:
        names = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
        in_german = next(filter(None, names), "").startswith("de")
    print(german if in_german else english, file=sys.stderr, flush=True)


def succeeds(*command: object, shown: bool = True) -> bool:
    """Standard input is left to the game."""
    output = sys.stderr if shown else subprocess.DEVNULL
    with contextlib.suppress(OSError):
        return not subprocess.call([*map(str, command)], stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    return False


def lacking(packages: Sequence[str]) -> list[str]:
    if not shutil.which("apt-get"):
        return []
    # Newer releases have renamed some libraries with the ending t64.
    query = ["dpkg-query", "-W", "-f", "${Package} ${Status}\n", *packages, *(f"{name}t64" for name in packages)]
    listed = subprocess.run(query, capture_output=True, text=True).stdout
    there = re.findall(r"^(\S+?)(?:t64)? \w+ ok installed$", listed, re.MULTILINE)
    return [name for name in packages if name not in there]


def install_system_packages(packages: Sequence[str]) -> bool:
    if not (missing := lacking(packages)):
        return True
    names = " ".join(missing)
    tell(f"I am about to install these system packages: {names}.", f"Ich installiere diese Systempakete: {names}.")
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-q"]
    if os.geteuid():
        tell(
            "For that, the system may ask for your password.", "Dafür fragt das System vielleicht nach deinem Passwort."
        )
        apt = ["sudo", *([] if os.isatty(0) else ["-n"]), *apt]
    succeeds(*apt, "update")
    if succeeds(*apt, "install", "-y", "--no-install-recommends", *missing):
        return True
    tell(
        f"Some system packages are missing; when you are online, run: sudo apt-get install {names}",
        f"Es fehlen Systempakete; hol sie mit Netz so: sudo apt-get install {names}",
    )
    return False


def runs_in_environment() -> bool:
    """The launchers try the environment's Python first, so any other means that it is absent or broken."""
    return Path(sys.prefix).resolve() == VENV.resolve()


def make_environment() -> bool:
    if runs_in_environment() and find_spec("pip"):
        return True
    if not find_spec("ensurepip") and not install_system_packages([f"python3.{sys.version_info.minor}-venv"]):
        return False
    fresh = () if runs_in_environment() else ("--clear",)
    if succeeds(getattr(sys, "_base_executable", sys.executable), "-m", "venv", *fresh, VENV, shown=False):
        return True
    tell(
        f"I cannot set Python up in {ROOT}; move that folder to your own documents and run this again.",
        f"Ich kann Python in {ROOT} nicht einrichten; verschieb den Ordner in deine Dokumente und starte noch einmal.",
    )
    return False


def install_python_packages(purpose: str, *arguments: str) -> bool:
    stamp, log = VENV / f"installed-{purpose}", VENV / "pip.log"
    lists = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(lists + bytes(ROOT)).hexdigest()
    if stamp.is_file() and stamp.read_text() == wanted:
        return True
    tell(
        f"I am installing Python packages into {VENV}. This takes a few minutes, once.",
        f"Ich installiere Python-Pakete in {VENV}. Das dauert einmalig ein paar Minuten.",
    )
    command = [str(PYTHON), "-m", "pip", "install", "--retries=2", "-c", "constraints.txt", *arguments]
    with (
        log.open("wb") as kept,
        subprocess.Popen(
            command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as pip,
    ):
        for line in pip.stdout or ():
            kept.write(line)
            show_progress(line.decode(errors="replace"))
    if pip.returncode:
        tell(
            f"The Python packages could not be installed; connect to the network and run this again, or read {log}.",
            f"Die Python-Pakete ließen sich nicht installieren; geh online und starte noch einmal, oder lies {log}.",
        )
        return False
    stamp.write_text(wanted)
    return True


def show_progress(line: str) -> None:
    """In short whole lines, since a screen reader would read pip's bars out again and again."""
    if found := re.match(r"Collecting ([\w.-]+)", line):
        tell(f"  Fetching {found[1]}", f"  Ich hole {found[1]}")
    elif line.startswith("Installing collected"):
        tell("  Unpacking them all, which is the last step.", "  Ich packe alles aus; das ist der letzte Schritt.")


def prepare_playing() -> bool:
    """Whatever cannot be had now is explained, and the game goes on with what is there."""
    install_system_packages(FOR_PLAYING)
    if not make_environment():
        return False
    # Not the project itself, which the launchers put on the path: an editable install needs a .pth file, which Python
    # skips in a folder that iCloud syncs, and which 3.11 on Windows misreads if the path has an umlaut.
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    if not install_python_packages("play", *needed):
        return any(VENV.glob("installed*"))
    # Once only: after this, the program fetches a missing model when it first needs it.
    if not (tried := VENV / "models-tried").exists():
        succeeds(PYTHON, "-P", "-m", "assistant", "models")
        tried.touch()
    return True


def prepare_checks() -> bool:
    from concurrent.futures import ThreadPoolExecutor

    browsers = [package for program, package in BROWSERS.items() if not shutil.which(program)]
    if not make_environment():
        return False
    # Side by side, unless pip's lines could bury the question for a password.
    with ThreadPoolExecutor(1 if os.geteuid() else 2) as pool:
        system = pool.submit(install_system_packages, [*FOR_PLAYING, *FOR_CHECKS, *browsers])
        python = pool.submit(install_python_packages, "check", "--no-compile", "-e", ".[dev,piper]")
    return system.result() and python.result()


if __name__ == "__main__":
    job = {"": prepare_playing, "check": prepare_checks, "suits": suits}["".join(sys.argv[1:])]
    with contextlib.suppress(KeyboardInterrupt):
        sys.exit(not job())
    sys.exit(130)
