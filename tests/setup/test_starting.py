import plistlib
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from assistant.audio import wav
from assistant.menu.main import menu
from assistant.setup import starters
from assistant.store.paths import PACKAGE
from tests.support.hosting import Driver
from tests.support.program import events_of, of, tableghost
from tests.support.speech import track


@pytest.fixture
def desktop(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(folder := tmp_path / "desktop"))
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def python(tmp_path, monkeypatch):
    """Stands where a name needs every kind of quoting, and tells how it was started."""
    program, told = tmp_path / 'Jörg\'s "Spiele" $HOME \\ `id`' / "python", tmp_path / "told"
    program.parent.mkdir()
    program.write_text(f'#!/bin/sh\necho "$PWD $*" > {told}.part; mv {told}.part {told}\n')
    program.chmod(0o700)
    monkeypatch.setattr(sys, "executable", str(program))
    return told


@pytest.mark.parametrize(
    ("lang", "way", "file"),
    [
        ("en", ("settings", "starting", "list of programs"), ".local/share/applications/tableghost.desktop"),
        ("de", ("Einstellungen", "Starten", "beim Anmelden"), ".config/autostart/tableghost.desktop"),
    ],
)
def test_each_way_to_start_is_off_until_a_yes_and_can_be_taken_back(desktop, lang, way, file):
    driver, (yes, no) = Driver(partial(menu, tools={}), lang), {"en": ("yes", "no"), "de": ("ja", "nein")}[lang]
    driver.send(*way, no)
    assert not desktop.exists()
    driver.send(*way[1:], yes)
    assert list(desktop.rglob("*.desktop")) == [desktop / file]
    driver.send(*way[1:], yes)
    assert not list(desktop.rglob("*.desktop")) and not driver.of("refused")


def test_a_wish_to_turn_it_off_never_turns_it_on(desktop):
    driver = Driver(partial(menu, tools={}))
    driver.send("settings", "no hands", "turn off log-in")
    assert "off already" in driver.transcript
    driver.send("autostart", "at log-in", "yes", "starting")
    assert driver.said[-1].startswith("I start at every log-in.")
    driver.send("do not start at log-in any more", "yes")
    assert not list(desktop.rglob("*.desktop"))


@pytest.mark.slow
def test_started_asleep_it_sleeps_again_on_quit_and_can_be_called_back():
    events_of("play", "gifts", "--players", "Ada")
    events = events_of("--asleep", lines=["start listening", "resume", "quit", "start listening", "resume"])
    assert [ask["expect"] for ask in of(events, "ask")] == ["wake", "menu", "roll"] * 2


def test_a_folder_that_cannot_be_written_is_named(desktop):
    desktop.write_text("a file in the way")
    driver = Driver(partial(menu, tools={}))
    driver.send("settings", "starting", "at log-in", "yes")
    assert f"I cannot write in {desktop}" in driver.transcript


def test_a_real_desktop_starts_the_entry(desktop, python):
    starters.add("login")
    subprocess.run(["gio", "launch", starters.place_of("login")], check=True)
    for _ in range(200):
        if not python.exists():
            time.sleep(0.05)
    assert python.read_text().strip() == f"{PACKAGE.parent} -m assistant --asleep"


def test_on_a_mac_terminal_is_given_a_script_that_starts_it(desktop, python, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    starters.add("login"), starters.add("programs")
    *opener, script = plistlib.loads(starters.place_of("login").read_bytes())["ProgramArguments"]
    subprocess.run([script], check=True)
    assert (opener[-1], python.read_text().strip()) == ("Terminal", f"{PACKAGE.parent} -m assistant --asleep")
    contents = starters.place_of("programs") / "Contents"
    about = plistlib.loads((contents / "Info.plist").read_bytes())
    assert Path(contents, "MacOS", about["CFBundleExecutable"]).exists()
    starters.remove("programs")
    assert not contents.parent.exists()


@pytest.mark.slow
@pytest.mark.parametrize("called", [False, True])
def test_asleep_it_is_silent_through_talk_and_commands_until_it_is_called(tmp_path, called):
    talk = (0.5, "help", 1.5, "settings", 1.5, "what shall we have for dinner", 1.5)
    wav.write(tmp_path / "room.wav", track(*talk, *("start listening", 2.0) * called))
    said = tableghost("--asleep", "--mic", tmp_path / "room.wav", "--speaker", "off").stdout
    assert said.startswith("Here I am.") if called else not said.strip()
