"""Opening the ears: sound files, the listen command, and what happens where a model is missing."""

import dataclasses
import json
import queue
import socket
import sys

import numpy as np
import pytest
import soundfile

from assistant.audio import wav
from assistant.audio.devices.microphone import Block
from assistant.cli.listen import sample_ask
from assistant.dialogue import Attention, DeviceNews, Heard, Problem
from assistant.hearing import open_ears
from assistant.hearing.engines.kaldi import Vosk
from assistant.hearing.listener import Listener
from assistant.stage.standing import vocabulary_for
from assistant.store import models, paths
from assistant.store.home import Home
from assistant.words import Words
from assistant.words.program import PROGRAM
from tests.support.program import tableghost
from tests.support.pulse import wait_for
from tests.support.speech import settled, track

needs_pocketsphinx = pytest.mark.skipif(sys.version_info >= (3, 14), reason="it has no wheel for this Python")


def recording(path, *parts, rate=wav.RATE, channels=1):
    samples = wav.resample(track(0.6, *parts, 0.8), wav.RATE, rate)
    soundfile.write(path, np.tile(samples[:, None], channels), rate, "PCM_16")
    return str(path)


def ears_on(file, lang="en", engine=None):
    return open_ears(file, lang, Home(paths.home(), engine=engine), None, lambda: 0.0, None)


def play_out(ears):
    ears.expect(vocabulary_for("en", sample_ask(Words("en"), "door")), Attention())
    results = []
    while ears.next_time() is not None:
        results += ears.advance()
    ears.close()
    return settled(results)


@pytest.fixture
def offline(tmp_path, monkeypatch):
    """No model, and every publisher is a port of ours that does not answer."""
    monkeypatch.setenv("TABLEGHOST_MODELS", str(tmp_path / "no models"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        file = models.Download(f"http://127.0.0.1:{silent.getsockname()[1]}/model.zip", 1, "")
        moved = {name: dataclasses.replace(model, files=(file,)) for name, model in models.catalogue().items()}
        monkeypatch.setattr(models, "catalogue", lambda: moved)
        yield


@pytest.mark.slow
@pytest.mark.parametrize(("rate", "channels"), [(8000, 1), (44100, 2)])
def test_a_file_of_any_rate_and_channel_count_is_heard(tmp_path, rate, channels):
    ears = ears_on(recording(tmp_path / "a.WAV", "door thirteen", rate=rate, channels=channels))
    assert (ears.live, ears.cautious, ears.notices) == (False, False, [])
    assert play_out(ears) == [Heard("door thirteen")]


class Microphone:
    """Stands in for the device, and for the room that opens it."""

    def __init__(self):
        self.blocks, self.news = queue.SimpleQueue(), queue.SimpleQueue()

    def reporter(self):
        return self.news.put

    def listen(self, name):
        return self

    def pick_up(self, *parts, narration=""):
        for samples in track(0.6, *parts, 1.2).reshape(-1, wav.BLOCK):
            self.blocks.put(Block(samples, 0.0, narration))

    def read(self, timeout):
        try:
            return self.blocks.get(timeout=timeout)
        except queue.Empty:
            return None

    def close(self):
        pass


@pytest.mark.slow
@needs_pocketsphinx
def test_live_ears_pass_over_the_narrator_and_restart_when_the_recogniser_dies(caplog):
    microphone, inputs = Microphone(), queue.SimpleQueue()
    ears = open_ears(None, "en", Home(paths.home(), engine="pocketsphinx"), microphone, lambda: 0.0, inputs.put)
    ears.expect(vocabulary_for("en", sample_ask(Words("en"), "door")), Attention())
    microphone.pick_up("door ten", narration="Door 10.")
    microphone.pick_up("door thirteen")
    assert ears.live and inputs.get(timeout=120).text == "door thirteen"
    assert not inputs.get(timeout=120).may_go_on
    ears._engine._child._process.kill()
    microphone.pick_up("door thirteen")
    assert microphone.news.get(timeout=120).problem.key == "hearing.stopped"
    assert caplog.messages == ["Hearing stopped"]
    wait_for(lambda: microphone.pick_up() or not microphone.news.empty(), 120)
    assert microphone.news.get() == DeviceNews("microphone", None)
    microphone.pick_up("door thirteen")
    assert inputs.get(timeout=120).text == "door thirteen" and microphone.news.empty()
    ears.close()


@pytest.mark.slow
def test_a_held_move_is_not_lost_when_the_microphone_falls_silent():
    microphone, inputs = Microphone(), queue.SimpleQueue()
    ears = open_ears(None, "en", Home(paths.home()), microphone, lambda: 0.0, inputs.put)
    ears.expect(vocabulary_for("en", sample_ask(Words("en"), "door")), Attention())
    for samples in track(0.6, "door thirteen", 0.5).reshape(-1, wav.BLOCK):
        microphone.blocks.put(Block(samples, 0.0))
    assert inputs.get(timeout=120) == Heard("door thirteen", may_go_on=True)
    assert inputs.get(timeout=120) == Heard("door thirteen", doubtful=True, clipped=True)
    ears.close()


@pytest.mark.slow
def test_ears_that_keep_failing_restart_ever_more_slowly_and_are_not_called_back(monkeypatch, caplog):
    microphone = Microphone()
    monkeypatch.setattr("assistant.hearing.ears._FIRST_PAUSE", 0.02)
    monkeypatch.setattr(Listener, "feed", lambda *_: 1 / 0)
    monkeypatch.setattr(Vosk, "transcribe", lambda *_: [])
    ears = open_ears(None, "en", Home(paths.home()), microphone, lambda: 0.0, None)
    wait_for(lambda: microphone.blocks.put(Block(np.zeros(wav.BLOCK), 0.0)) or len(caplog.records) > 5)
    ears.close()
    assert caplog.records[5].created - caplog.records[4].created >= 0.32
    assert microphone.news.get().problem.key == "hearing.stopped" and microphone.news.empty()


def test_names_are_known_or_have_a_sound_alike_or_none(tmp_path):
    ears = ears_on(recording(tmp_path / "a.wav"))
    assert [ears.sound_alike(name) for name in ("Ada", "Sunhilda", "Xqzt", "🦊")] == ["Ada", "sun hilda", None, None]


@pytest.mark.slow
@needs_pocketsphinx
def test_pocketsphinx_stands_in_says_so_and_is_never_sure(tmp_path, offline):
    ears = ears_on(recording(tmp_path / "a.wav", "door thirteen"))
    assert ears.cautious and "PocketSphinx" in Words("en").explain(*ears.notices)
    assert play_out(ears) == [Heard("door thirteen", doubtful=True)]


def test_without_pocketsphinx_the_missing_model_is_told_and_nothing_stands_in(tmp_path, offline, monkeypatch):
    monkeypatch.setitem(sys.modules, "pocketsphinx", None)
    ears = ears_on(recording(tmp_path / "a.wav"))
    assert not ears.hears_words and "go online" in Words("en").explain(*ears.notices)
    with pytest.raises(Problem, match="no_pocketsphinx"):
        ears_on(str(tmp_path / "a.wav"), "en", "pocketsphinx")


def test_without_the_german_model_it_says_what_is_missing_and_how_to_get_it(tmp_path, offline):
    ears = ears_on(recording(tmp_path / "a.wav", "eins"), "de")
    assert not ears.hears_words and f"{PROGRAM} models --from" in Words("de").explain(*ears.notices)
    with pytest.raises(Problem, match="english_only"):
        ears_on(str(tmp_path / "a.wav"), "de", "pocketsphinx")


def test_a_damaged_model_is_named(tmp_path, offline):
    folder = tmp_path / "no models" / models.name_for("hearing", "en")
    for part in models.catalogue()[folder.name].holds:
        (folder / part).parent.mkdir(parents=True, exist_ok=True)
        (folder / part).write_text("not a model")
    ears = ears_on(recording(tmp_path / "a.wav"))
    assert str(folder) in " ".join(map(Words("en").explain, ears.notices))
    ears.close()


@pytest.mark.slow
def test_listen_prints_a_line_for_each_file(tmp_path):
    files = [recording(tmp_path / f"{n}.wav", *parts) for n, parts in enumerate([["six three one three"], []])]
    done = tableghost("listen", "--expect", "roll", *files, "--json")
    roll, nothing = map(json.loads, done.stdout.splitlines())
    (command,) = roll["commands"]
    assert (command["text"], command["confirm"], nothing, done.stderr) == ("roll 1 3 3 6", False, {"commands": []}, "")
    assert 0 < command["at"] - (soundfile.info(files[0]).duration - 0.8) < 0.35


@pytest.mark.slow
@pytest.mark.parametrize("words", [["missing.wav"], ["notes.wav"], ["notes.wav", "--engine", "ears"]])
def test_listen_refuses_bad_input_in_one_sentence(tmp_path, words):
    (tmp_path / "notes.wav").write_text("no sound")
    done = tableghost("listen", "--expect", "yes-no", *words, "--json", cwd=tmp_path)
    assert done.returncode and not done.stdout and done.stderr.count("\n") == 1 and words[-1] in done.stderr
