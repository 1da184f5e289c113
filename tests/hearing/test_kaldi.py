import os
from pathlib import Path

import pytest
import vosk

from assistant.audio.wav import RATE
from assistant.dialogue import Problem
from assistant.hearing.engines import kaldi
from assistant.hearing.engines.kaldi import Vosk
from assistant.store import models
from tests.support.speech import speak


def english():
    return models.ensure(models.name_for("hearing", "en"))


def test_the_model_opens_under_a_path_that_vosk_cannot_spell(tmp_path):
    """A name that is no UTF-8 fails here as any umlaut does on Windows."""
    folder, before = tmp_path / os.fsdecode(b"J\xfcrgen"), Path.cwd()
    folder.symlink_to(english())
    assert Vosk(folder).knows("door") and Path.cwd() == before


def test_a_folder_that_holds_no_model_is_named(tmp_path):
    with pytest.raises(Problem, match="damaged_model"):
        Vosk(tmp_path)


@pytest.mark.slow
def test_the_recogniser_with_no_grammar_is_replaced_after_its_time_and_hears_the_same(monkeypatch):
    made, samples, recogniser = [], speak("pass me the biscuits"), vosk.KaldiRecognizer
    monkeypatch.setattr(vosk, "KaldiRecognizer", lambda *given: made.append(given) or recogniser(*given))
    monkeypatch.setattr(kaldi, "_LIFE_UNGUIDED", 1.5 * len(samples) / RATE)
    ours = Vosk(english())
    heard = [ours.transcribe(samples)[0].text for _ in range(3)]
    assert len(made) == 2 and heard == heard[:1] * 3 and heard[0]
