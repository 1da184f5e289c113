"""The files by which a desktop starts Tableghost: from its list of programs, or asleep at log-in."""

import os
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Literal

from assistant.store.files import write_atomically
from assistant.store.paths import PACKAGE, home

Starter = Literal["programs", "login"]
_NAME = "Tableghost"


def place_of(starter: Starter) -> Path:
    at_login = starter == "login"
    if sys.platform == "win32":
        programs = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs")
        return programs / ("Startup" if at_login else "") / f"{_NAME}.lnk"
    if sys.platform == "darwin":
        return Path.home() / ("Library/LaunchAgents/tableghost.plist" if at_login else f"Applications/{_NAME}.app")
    variable, usual = ("XDG_CONFIG_HOME", ".config") if at_login else ("XDG_DATA_HOME", ".local/share")
    folder = Path(os.environ.get(variable) or Path.home() / usual)
    return folder / ("autostart" if at_login else "applications") / "tableghost.desktop"


def add(starter: Starter) -> None:
    write = {"win32": _shortcut, "darwin": _on_a_mac}.get(sys.platform, _desktop_entry)
    write(place_of(starter), [sys.executable, "-m", "assistant", *["--asleep"] * (starter == "login")])


def remove(starter: Starter) -> None:
    if (place := place_of(starter)).is_dir():
        shutil.rmtree(place)
    place.unlink(missing_ok=True)


def _desktop_entry(place: Path, command: list[str]) -> None:
    quoted = " ".join('"' + re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%") + '"' for word in command)
    fields = {"Type": "Application", "Name": _NAME, "Exec": quoted, "Path": str(PACKAGE.parent), "Categories": "Game;"}
    fields["Terminal"] = "false" if "--asleep" in command else "true"
    lines = (f"{key}={value}\n".replace("\\", "\\\\") for key, value in fields.items())
    write_atomically(place, "".join(["[Desktop Entry]\n", *lines]).encode())


def _on_a_mac(place: Path, command: list[str]) -> None:
    """It runs in Terminal, which holds the permissions for microphone and camera."""
    at_login = place.suffix == ".plist"
    script = home() / "asleep.command" if at_login else place / "Contents/MacOS/start.command"
    _script(script, f"cd {shlex.quote(str(PACKAGE.parent))} && exec {shlex.join(command)}")
    opener = ["/usr/bin/open", "-a", "Terminal", str(script)]
    if at_login:
        write_atomically(place, plistlib.dumps({"Label": place.stem, "ProgramArguments": opener, "RunAtLoad": True}))
    else:
        about = {"CFBundleName": _NAME, "CFBundleExecutable": _NAME, "CFBundlePackageType": "APPL"}
        write_atomically(place / "Contents/Info.plist", plistlib.dumps(about))
        _script(script.with_name(_NAME), f"exec {shlex.join(opener)}")


def _script(file: Path, line: str) -> None:
    write_atomically(file, f"#!/bin/sh\n{line}\n".encode())
    file.chmod(0o700)


def _shortcut(place: Path, command: list[str]) -> None:
    import pythoncom
    from win32com.shell import shell

    link = pythoncom.CoCreateInstance(shell.CLSID_ShellLink, None, pythoncom.CLSCTX_INPROC_SERVER, shell.IID_IShellLink)
    link.SetPath(command[0])
    link.SetArguments(subprocess.list2cmdline(command[1:]))
    link.SetWorkingDirectory(str(PACKAGE.parent))
    place.parent.mkdir(parents=True, exist_ok=True)
    try:
        link.QueryInterface(pythoncom.IID_IPersistFile).Save(str(place), True)
    except pythoncom.com_error as error:
        raise OSError(str(error)) from error
