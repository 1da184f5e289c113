"""The real speech engine, recorded into a file on a simulated clock."""

import contextlib
import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
import soundfile
import vosk

from assistant.audio import wav
from assistant.audio.mixing.clip import CLIP_RATE
from assistant.dialogue import Problem, Say, Sound
from assistant.store import models
from assistant.store.settings import Settings
from assistant.voice import open_narrator
from assistant.voice import synthesiser as engine
from assistant.words.spelling import number_words
from tests.support.pulse import wait_for
from tests.support.recordings import onset_errors

needs_piper = pytest.mark.skipif(not find_spec("piper"), reason="the piper extra is not installed")
PROMPT = "Which door do you want to open next, and what do you hope to find there?"


class Session:
    def __init__(self, file, lang, settings):
        self.file, self.now, self.news = file, 0.0, []
        self.narrator = open_narrator(str(file), lang, settings, None, lambda: self.now, self.news.append)

    def seconds(self, text, **more):
        self.narrator.say(Say(text, **more))
        seconds = self.narrator.remaining()
        self.now += seconds
        return seconds

    def recording(self):
        self.narrator.close()
        return soundfile.read(self.file, dtype="float32")[0]


@pytest.fixture
def start(tmp_path):
    sessions = []

    def start(lang="en", **settings):
        sessions.append(Session(tmp_path / f"{len(sessions)}.wav", lang, Settings(**settings)))
        return sessions[-1]

    yield start
    for session in sessions:
        session.narrator.close()


def loud_span(samples):
    return np.flatnonzero(np.abs(samples) > 0.01)[[0, -1]] / CLIP_RATE


def understood(file):
    vosk.SetLogLevel(-1)
    model = vosk.Model(str(models.find(models.name_for("hearing", "en"))))
    words = json.dumps([*(number_words("en", n) for n in range(11)), "door", "open", "right", "wrong"])
    recogniser = vosk.KaldiRecognizer(model, wav.RATE, words)
    recogniser.AcceptWaveform((np.pad(wav.read(file), 8000) * 32767).astype(np.int16).tobytes())
    return json.loads(recogniser.FinalResult())["text"]


@pytest.mark.slow
def test_the_file_is_16_bit_from_time_zero_and_remaining_is_exact(start):
    session = start()
    session.now = 2.0
    seconds = session.seconds("Open door seven. Right!")
    assert session.narrator.remaining() == 0
    recording = session.recording()
    first, last = loud_span(recording)
    assert soundfile.info(session.file).subtype == "PCM_16"
    assert len(recording) / CLIP_RATE == pytest.approx(2 + seconds, abs=1e-3)
    assert first == pytest.approx(2, abs=0.02)
    assert 0 < 2 + seconds - last < 0.35
    assert understood(session.file) == "open door seven right"


def test_the_file_grows_while_the_game_runs(start):
    session = start()
    session.now = 60.0
    session.seconds("Hello.")
    assert session.file.stat().st_size > 59 * 2 * CLIP_RATE


def test_a_prompt_gives_way_but_a_fact_does_not(start):
    session = start()
    fact = session.seconds("The owl.")
    session.narrator.say(Say("The owl."))
    session.narrator.say(Say(PROMPT, passing=True))
    session.narrator.say(Say("The owl."))
    assert session.narrator.remaining() == pytest.approx(2 * fact)


def test_silence_cuts_speech_and_sounds_but_not_the_countdown(start):
    session = start()
    first = session.narrator.count(["two", "one", "zero"])
    session.narrator.say(Say(PROMPT))
    session.narrator.play(Sound("win", at_once=True))
    session.now = first + 0.6
    session.narrator.silence()
    assert session.narrator.remaining() == 0
    session.now = first + 1.9
    session.narrator.stop_counting()
    session.now += 2
    after = session.recording()[round((first + 0.62) * CLIP_RATE) :]
    begin, end = loud_span(after) + 0.62
    assert 1 <= begin < end < 1.6


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "de"])
def test_every_beat_is_on_time_at_every_rate(start, lang):
    session, beats = start(lang), []
    for rate in (0.5, 1.0, 1.2, 1.44, 3.0):
        session.narrator.adjust(rate, 1, 1)
        session.narrator.say(Say("Ada."))
        session.now += session.narrator.remaining() + 0.1
        first = session.narrator.count([number_words(lang, n) for n in range(10, -1, -1)])
        beats += [first + n for n in range(11)]
        session.now = first + 11
    recording = session.recording()
    for level in (0.02, 0.15):
        assert np.abs(onset_errors(recording, CLIP_RATE, beats, level)).max() < 0.06


@pytest.mark.parametrize("reusable", [True, False])
def test_rates_reach_from_slow_to_a_screen_readers(start, monkeypatch, reusable):
    monkeypatch.setattr(engine, "REUSABLE", reusable)
    session, speeds = start(), []
    for rate in (0.5, 1, 3):
        session.narrator.adjust(rate, 1, 1)
        speeds.append(60 * len(PROMPT.split()) / session.seconds(PROMPT))
    assert speeds[0] < 130 < speeds[1] < 450 < speeds[2]


BUSY_ESPEAK = """
import sys
from pyttsx3.drivers import _espeak
from assistant.voice.rendering import SystemVoice

_espeak.IsPlaying, _espeak.Cancel = lambda: True, lambda: print("cancelled")
SystemVoice("en", ["en"]).render("Door five.", 3, sys.argv[1])
"""


def test_an_espeak_that_is_still_busy_with_the_rate_is_not_cancelled(tmp_path):
    file = tmp_path / "speech.wav"
    done = subprocess.run([sys.executable, "-c", BUSY_ESPEAK, file], capture_output=True, text=True, check=True)
    assert "cancelled" not in done.stdout
    assert 0 < soundfile.info(file).duration < 0.6


def test_faster_applies_at_once_to_what_is_left_and_loses_nothing(start):
    session = start()
    session.narrator.say(Say("Open door seven."))
    session.now += session.narrator.remaining() + 0.1
    session.narrator.say(Say(f"{PROMPT} {PROMPT}"))
    session.now += 1
    session.narrator.adjust(2, 1, 1)
    left = session.narrator.remaining()
    session.now += left
    assert left == pytest.approx(session.seconds(f"{PROMPT} {PROMPT}"))


def test_german_is_spoken_by_a_german_voice(start):
    english, german = start("en"), start("de")
    assert german.seconds("777") == pytest.approx(german.seconds("siebenhundert siebenundsiebzig"), abs=0.15)
    assert english.seconds("55") < 0.9 * german.seconds("55")


def test_speech_and_sounds_have_their_own_volumes(start):
    def peaks(**settings):
        session = start(**settings)
        end = round(session.seconds("The owl.") * CLIP_RATE)
        session.narrator.play(Sound("door"))
        recording = session.recording()
        return np.abs(recording[:end]).max(), np.abs(recording[end:]).max()

    assert np.divide(peaks(volume=0.5, sound_volume=1.5), peaks()) == pytest.approx([0.5, 1.5], rel=0.02)


def test_a_name_cannot_command_the_engine(start):
    session = start()
    honest = session.seconds(f"80S {PROMPT}")
    assert session.seconds(f"\x0180S {PROMPT}") == pytest.approx(honest, abs=0.05)  # eSpeak's code for "slowly"


def test_a_recording_stands_in_for_its_words_unless_it_is_lost(start, tmp_path):
    wav.write(tmp_path / "name.wav", 0.1 * np.sin(2 * np.pi * 3000 * np.arange(32_000) / wav.RATE))
    session = start()
    played = session.seconds("Find picture 3.", recordings={"picture 3": tmp_path / "name.wav"})
    spoken = session.seconds("Find picture 3.", recordings={"picture 3": tmp_path / "gone.wav"})
    assert 2.2 < played < 3
    assert 0.9 < spoken < 2
    assert np.abs(np.fft.rfft(session.recording()[CLIP_RATE : 2 * CLIP_RATE])).argmax() == 3000


def test_for_a_screen_reader_only_countdown_sounds_and_recordings_are_heard(start, tmp_path):
    wav.write(tmp_path / "name.wav", 0.1 * np.sin(np.arange(16_000)))
    session = start(screen_reader=True)
    assert session.seconds(PROMPT) == 0
    assert session.seconds(f"{PROMPT} picture 3", recordings={"picture 3": tmp_path / "name.wav"}) < 1.2
    session.narrator.play(Sound("right"))
    assert session.narrator.remaining() > 0
    session.now += 1
    session.now = session.narrator.count(["seven"]) + 1
    wav.write(tmp_path / "end.wav", session.recording()[-CLIP_RATE:], CLIP_RATE)
    assert understood(tmp_path / "end.wav") == "seven"


def test_nothing_spoken_stays_on_disk(start, tmp_path, monkeypatch):
    monkeypatch.setattr(engine, "SCRATCH", str(tmp_path))
    session = start()
    assert session.seconds("Ada, it is your turn.") > 0
    assert list(tmp_path.iterdir()) == [session.file]


def test_a_file_that_cannot_be_written(tmp_path):
    with pytest.raises(Problem, match=r"audio\.unwritable"):
        Session(tmp_path / "no" / "folder.wav", "en", Settings())


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_told_once_and_the_game_goes_on(tmp_path):
    (tmp_path / "full.wav").symlink_to("/dev/full")
    session = Session(tmp_path / "full.wav", "en", Settings())
    assert all(session.seconds(PROMPT) > 1 for _ in range(3))
    session.narrator.close()
    assert [news.problem.key for news in session.news] == ["audio.unwritable"]


@pytest.mark.slow
def test_a_fault_in_rendering_is_logged_told_once_and_the_voice_comes_back(start, monkeypatch, caplog):
    session = start()
    with monkeypatch.context() as broken:
        broken.setattr("assistant.voice.studio.trimmed", lambda _: 1 / 0)
        assert session.seconds(PROMPT) == 0
        wait_for(lambda: len(caplog.records) > 1)
    assert caplog.records[0].exc_info[0] is ZeroDivisionError
    wait_for(lambda: len(session.news) > 1)
    assert [news.problem and news.problem.key for news in session.news] == ["audio.voice.stuck", None]
    assert session.narrator.remaining() > 1


def test_a_missing_engine_is_told_and_ticks_keep_the_beat(start, tmp_path, monkeypatch, caplog):
    (tmp_path / "pyttsx3.py").write_text("def Engine(): raise RuntimeError('no eSpeak')")
    monkeypatch.syspath_prepend(tmp_path)
    session = start()
    assert session.seconds(PROMPT) == 0
    assert [news.problem.key for news in session.news] == ["audio.voice.missing"]
    assert "RuntimeError" in caplog.text and "pyttsx3.py:1" in caplog.text
    session.now = 1.0
    first = session.narrator.count(["one", "zero"])
    session.now = first + 2
    assert np.abs(onset_errors(session.recording(), CLIP_RATE, [first, first + 1], 0.1)).max() < 0.06


def with_engines(monkeypatch, folder, code):
    """Each speech process runs this first."""
    (folder / "sitecustomize.py").write_text(code)
    monkeypatch.syspath_prepend(folder)


@pytest.mark.slow
def test_a_slow_start_of_the_engine_does_not_count_against_a_sentence(tmp_path, monkeypatch):
    with_engines(monkeypatch, tmp_path, "import time; time.sleep(2.6)")
    with contextlib.closing(engine.Synthesiser("en", None, print)) as slow:
        assert len(slow.render("Door five.", 1, patience=2.5))


SILENT_ESPEAK = """
import os
from pyttsx3.drivers.espeak import EspeakDriver
save = EspeakDriver.save_to_file

def save_to_file(driver, text, file):
    silent = os.path.exists({switch!r}) or "Xq" in text
    save(driver, " " if silent else text, file)
    if silent:
        raise LookupError

EspeakDriver.save_to_file = save_to_file
"""


def test_an_engine_that_makes_silence_has_failed_and_the_silence_is_not_kept(start, tmp_path, monkeypatch, caplog):
    (switch := tmp_path / "broken").touch()
    with_engines(monkeypatch, tmp_path, SILENT_ESPEAK.format(switch=str(switch)))
    session = start()
    assert session.seconds(PROMPT) == 0
    assert wait_for(lambda: session.news)[0].problem.key == "audio.voice.soundless"
    assert "LookupError" in caplog.text
    switch.unlink()
    wait_for(lambda: len(session.news) > 1)
    session.now += 60
    assert session.seconds(PROMPT) > 2


def test_a_word_that_the_engine_cannot_read_is_no_failure(start, tmp_path, monkeypatch):
    with_engines(monkeypatch, tmp_path, SILENT_ESPEAK.format(switch=""))
    session = start()
    assert session.seconds("Xq.") < 0.5 and session.seconds(PROMPT) > 2 and session.news == []


WINDOWS_ESPEAK = """
from piper import espeakbridge
initialize = espeakbridge.initialize
espeakbridge.initialize = lambda path: initialize(path.encode("ascii").decode())
"""


@pytest.mark.slow
@needs_piper
def test_piper_speaks_from_a_folder_with_an_umlaut_though_its_espeak_cannot_read_one(start, tmp_path, monkeypatch):
    (folder := tmp_path / "Jörgs Spiele").mkdir()
    (folder / "piper").symlink_to(Path(find_spec("piper").origin).parent)
    with_engines(monkeypatch, folder, WINDOWS_ESPEAK)
    session = start(voice="piper")
    assert session.seconds("Open door seven.") > 0.5 and session.news == []


@pytest.mark.slow
@needs_piper
def test_piper_speaks_and_counts_on_the_beat(start):
    session = start(voice="piper")
    session.seconds("Open door seven.")
    session.now += 0.2
    first = session.narrator.count(["three", "two"])
    session.now = first + 2
    assert np.abs(onset_errors(session.recording(), CLIP_RATE, [first, first + 1], 0.1)).max() < 0.06
    assert session.news == []
    assert understood(session.file).startswith("open door seven")


@needs_piper
@pytest.mark.parametrize("damaged", [False, True])
def test_without_its_model_piper_gives_way_and_says_so(start, tmp_path, monkeypatch, damaged):
    monkeypatch.setenv("TABLEGHOST_MODELS", str(tmp_path))
    for file in models.catalogue()[models.name_for("voice", "en")].files if damaged else ():
        (tmp_path / file.name).write_text("damaged")
    session = start(voice="piper")
    assert session.seconds(PROMPT) > 1
    assert [news.problem.key for news in session.news] == [
        "audio.voice.piper_failed" if damaged else "audio.voice.no_piper_voice"
    ]


def test_the_speaker_off_takes_no_time_and_loads_nothing_heavy():
    script = """
import sys
from assistant.audio.devices.room import Room
from assistant.dialogue import Say
from assistant.voice import open_narrator
narrator = open_narrator("off", "en", None, Room(float, print), lambda: 4.0, print)
narrator.say(Say("Hello."))
print(narrator.remaining(), narrator.count(["one"]), {"numpy", "pyttsx3", "sounddevice"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["0.0", "4.0", "set()"]
