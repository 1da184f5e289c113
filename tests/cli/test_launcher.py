"""The real launcher and installer, around a tiny project and with stand-ins for the system's package tools."""

import os
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).parents[2]
TOOLS = {
    "dpkg-query": "echo 'libgl1 install ok installed'; echo 'libglib2.0-0t64 install ok installed'",
    "apt-get": 'echo "apt-get $*"',
    "sudo": 'echo "Password:"; [ "$1" != -n ] || shift; exec "$@"',
}


@pytest.fixture
def installer():
    return runpy.run_path(str(ROOT / "scripts/prepare.py"))


@pytest.fixture(autouse=True)
def debian(tmp_path, monkeypatch):
    (tools := tmp_path / "bin").mkdir()
    for name, script in TOOLS.items():
        (tools / name).write_text(f"#!/bin/sh\n{script}\n")
        (tools / name).chmod(0o755)
    (tools / "python3").symlink_to(sys._base_executable)
    monkeypatch.setenv("PATH", f"{tools}{os.pathsep}{os.environ['PATH']}")


def test_it_names_what_is_missing_before_the_password_is_asked_for(installer, monkeypatch, capfd):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    assert installer["install_system_packages"](["espeak-ng", "libgl1", "libglib2.0-0", "libegl1"])
    out, err = capfd.readouterr()
    before, _, after = err.partition("Password:")
    assert "packages: espeak-ng libegl1." in before and "password" in before
    assert after.endswith("--no-install-recommends espeak-ng libegl1\n") and not out


def test_pips_progress_is_shown_in_short_lines(installer, capfd):
    for line in ("Collecting numpy>=2.1", "  Downloading numpy.whl (16 MB)", "Installing collected packages: numpy"):
        installer["show_progress"](line)
    assert [line.split()[:2] for line in capfd.readouterr().err.splitlines()] == [
        ["Fetching", "numpy"],
        ["Unpacking", "them"],
    ]


def test_the_installer_and_its_messages_take_the_pythons_that_the_package_does(installer):
    allowed = SpecifierSet(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["requires-python"])
    minors = [minor for minor in range(30) if f"3.{minor}" in allowed]
    assert (installer["OLDEST"], installer["NEWEST"]) == ((3, minors[0]), (3, minors[-1]))
    for file in ("play.cmd", "scripts/with-python.sh", "README.md", "docs/systems.md"):
        assert f"Python 3.{minors[0]} to 3.{minors[-1]}" in (ROOT / file).read_text("utf-8")


@pytest.mark.slow
def test_play_sets_up_once_needs_no_pth_file_and_leaves_the_streams_to_the_game(tmp_path, monkeypatch):
    checkout = tmp_path / "Łucja und Jörgs Spiele"
    shutil.copytree(ROOT / "scripts", checkout / "scripts")
    shutil.copy(ROOT / "play", checkout)
    (checkout / "pyproject.toml").write_text('project.dependencies = ["pip"]')
    (checkout / "constraints.txt").touch()
    (checkout / "assistant").mkdir()
    (checkout / "assistant/__main__.py").write_text("import sys; print(*sys.argv[1:], sys.stdin.read())")
    monkeypatch.setenv("PIP_NO_INDEX", "1")

    def play():
        options = {"cwd": tmp_path, "input": "door 7", "capture_output": True, "text": True, "check": True}
        return subprocess.run([checkout / "play", "demo"], **options)

    first, second = play(), play()
    assert first.stdout == second.stdout == "demo door 7\n"
    assert "Python packages" in first.stderr and "Python packages" not in second.stderr
    assert not [file for file in checkout.rglob("*.pth") if b"Spiele" in file.read_bytes()]
