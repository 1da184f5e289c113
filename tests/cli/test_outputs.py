"""An output is never also an input, and a command that fails leaves every file as it was."""

import os
import shutil
import subprocess
import sys
import wave
from pathlib import Path

import numpy as np
import pytest

from assistant.audio import wav
from assistant.dialogue import Problem
from assistant.games.ghost.vision.calibration import Calibration
from assistant.store.home import Home
from assistant.store.outputs import keep_apart, unless_it_fails
from assistant.store.paths import bundled
from tests.support.program import tableghost
from tests.support.sample import named_sample
from tests.support.sheets import SAMPLE

GAME = "play gifts --players Ada"
CLASH = "I would write over"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    wav.write(tmp_path / "keep.wav", np.full(1600, 0.1, np.float32))
    shutil.copy(bundled("calibration/sample/closed.jpg"), "photo.jpg")
    shutil.copy(SAMPLE, "sheet.wav")
    Path("empty").touch()


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def assert_refused(line, told):
    before = files()
    done = tableghost(*line.split())
    assert done.returncode == 1 and told in done.stderr and done.stderr.count("\n") == 1
    assert files() == before


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "told"),
    [
        (f"{GAME} --mic keep.wav --speaker keep.wav", CLASH),
        ("--mic off --camera keep.wav --speaker keep.wav", CLASH),
        (f"{GAME} --mic off --sheet sheet.wav --speaker sheet.wav", CLASH),
        (f"{GAME} --mic off --speaker off --sheet empty --record empty", CLASH),
        (f"{GAME} --mic off --speaker new.wav --record ./new.wav", "two things"),
        ("look --dice photo.jpg --draw photo.jpg", CLASH),
        ("sheet print sheet.wav --out sheet.wav", CLASH),
        (f"{GAME} --mic typo.wav --speaker keep.wav --record empty", "typo.wav"),
        (f"{GAME} --mic off --sheet typo --speaker new.wav --record new", "typo"),
        (f"{GAME} --mic off --speaker nowhere/new.wav", "cannot record into nowhere"),
    ],
)
def test_a_command_that_fails_changes_no_file(line, told):
    assert_refused(line, told)


@pytest.mark.slow
def test_an_export_never_replaces_a_calibration_that_was_set_aside(home):
    named_sample().save(Calibration.path(home))
    named_sample().named(0, "Hedwig").save(home / "calibration-before.zip")
    assert_refused("calibrate --export home/calibration-before.zip", CLASH)


@pytest.mark.slow
def test_a_file_that_the_settings_name_as_the_speaker_is_not_written_over(home):
    Home(home).change_settings(speaker="keep.wav")
    before = Path("keep.wav").read_bytes()
    done = tableghost("--mic", "off", typed="quit\n")
    assert "will not write over it" in done.stdout + done.stderr and Path("keep.wav").read_bytes() == before


def test_every_spelling_of_a_file_is_that_file(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    Path("soft.wav").symlink_to("keep.wav")
    Path("hard.wav").hardlink_to("keep.wav")
    Path("here").symlink_to(".")
    for other in ("soft.wav", "hard.wav", "here/keep.wav", f"../{tmp_path.name}/keep.wav", tmp_path / "keep.wav"):
        for output, given in (("keep.wav", other), (other, "keep.wav"), (other, "~/keep.wav")):
            with pytest.raises(Problem, match="output_is_input"):
                keep_apart([output], [given])
    with pytest.raises(Problem, match="output_twice"):
        keep_apart(["new.wav", "here/NEW.wav"], [])
    keep_apart(["keep.wav", "off", None], ["photo.jpg", "off", "~nobody", "\0", 3, None])


@pytest.mark.slow
def test_a_command_that_succeeds_replaces_the_speakers_file_and_leaves_no_draft():
    Path("link.wav").symlink_to("keep.wav")
    names = set(Path().glob("*.wav"))
    assert tableghost(*f"{GAME} --mic off --speaker link.wav".split()).returncode == 0
    with wave.open("keep.wav") as tape:
        assert tape.getnframes() > tape.getframerate()
    assert set(Path().glob("*.wav")) == names and Path("link.wav").is_symlink()


def test_ctrl_c_keeps_what_was_written_and_writing_nothing_replaces_nothing():
    with pytest.raises(KeyboardInterrupt), unless_it_fails(Path("keep.wav"), Problem("")) as draft:
        draft.write_bytes(b"new")
        raise KeyboardInterrupt
    before = files()
    with unless_it_fails(Path("keep.wav"), Problem("")):
        pass
    assert files() == before and before[Path("keep.wav")] == b"new"


@pytest.mark.parametrize("flag", ["--mic", "--speaker"])
def test_a_sound_file_that_is_no_wav_is_not_taken_for_a_device(flag):
    assert "only WAV files" in tableghost(flag, "evening.mp3").stderr


@pytest.mark.slow
@pytest.mark.parametrize(("answer", "left"), [("no", 1), ("yes please", 0)])
def test_at_a_terminal_a_game_is_named_before_it_is_deleted(home, answer, left):
    tableghost("play", "gifts", "--players", "Ada", "--mic", "off", "--speaker", "off")
    keys, terminal = os.openpty()
    os.write(keys, f"{answer}\n".encode())
    asked = subprocess.check_output([sys.executable, "-m", "assistant", "games", "--delete", "1"], stdin=terminal)
    os.close(keys), os.close(terminal)
    assert b"with Ada" in asked and len(list(home.glob("games/*.jsonl"))) == left
