import json
import os
import struct
import tempfile
from pathlib import Path

import pytest
import vosk
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.audio.wav import RATE
from assistant.hearing import kaldi
from assistant.hearing.engine import pcm
from assistant.hearing.kaldi import Vosk, _reset_dither
from assistant.hearing.lean_model import GRAPH, lean_copy, lean_graph
from assistant.hearing.libvosk import Recogniser
from assistant.store import models
from tests.support.speech import speak

WORDS = st.lists(st.tuples(st.text(max_size=5), st.integers(0, 9)), max_size=6)


def english():
    return models.ensure(models.name_for("hearing", "en"))


def counted(text):
    return struct.pack("<i", len(text.encode())) + text.encode()


def graph(*lists, flags=3, kind="ngram", arcs=b"arcs"):
    data = (
        struct.pack("<i", 2125659606)
        + counted(kind)
        + counted("standard")
        + struct.pack("<iiQqqq", 4, flags, 1, 0, 7, 0)
    )
    for words in lists:
        data += struct.pack("<i", 2125658996) + counted("words.txt") + struct.pack("<qq", 10, len(words))
        data += b"".join(counted(word) + struct.pack("<q", number) for word, number in words)
    return data + arcs


@pytest.mark.parametrize("room", [True, False], ids=["from a copy", "with no room for a copy"])
def test_the_model_opens_under_a_path_that_vosk_cannot_spell(tmp_path, monkeypatch, room):
    """A name that is no UTF-8 fails here as any umlaut does on Windows."""
    folder, before = tmp_path / os.fsdecode(b"J\xfcrgen"), Path.cwd()
    folder.symlink_to(english())
    scratch = tmp_path / os.fsdecode(b"J\xfcrgens Temp")
    if room:
        scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    assert Vosk(folder).knows("door") and Path.cwd() == before
    assert not list(scratch.glob("*"))


def test_the_lean_model_hears_exactly_what_stock_vosk_does():
    stock = vosk.Model(str(english()))
    for text, grammar in (("open door seven", ("door seven", "open", "zebra")), ("pass me the biscuits", None)):
        recogniser = vosk.KaldiRecognizer(stock, RATE, *([json.dumps([*grammar, "[unk]"])] if grammar else []))
        recogniser.SetMaxAlternatives(6)
        _reset_dither()
        recogniser.AcceptWaveform(pcm(speak(text)))
        expected = [
            (one["text"].strip(), one["confidence"]) for one in json.loads(recogniser.FinalResult())["alternatives"]
        ]
        ours = Vosk(english())
        assert (ours.decode(speak(text), grammar) if grammar else ours.transcribe(speak(text))) == expected
        assert expected[0][0]


def test_the_copy_is_smaller_and_passes_and_the_model_is_left_as_it_is():
    original = (english() / GRAPH).read_bytes()
    with lean_copy(english()) as copy:
        assert (copy / GRAPH).stat().st_size < len(original) - 2e6
    assert not copy.exists() and (english() / GRAPH).read_bytes() == original


@settings(derandomize=True, max_examples=60, deadline=None)
@given(WORDS, WORDS, st.binary(max_size=9))
def test_only_the_output_words_are_kept_in_the_order_of_their_numbers(inputs, outputs, arcs):
    ordered = sorted(outputs, key=lambda word: word[1])
    assert lean_graph(graph(inputs, outputs, arcs=arcs)) == graph(ordered, flags=2, arcs=arcs)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(WORDS, WORDS, st.data())
def test_a_graph_that_ends_among_its_words_is_refused(inputs, outputs, data):
    whole = graph(inputs, outputs, arcs=b"")
    with pytest.raises(ValueError, match="cut short"):
        lean_graph(whole[: data.draw(st.integers(0, len(whole) - 1))])


@pytest.mark.parametrize(
    "other", [graph([], [], kind="const"), graph([], flags=2), graph([], [], flags=7), graph([]) * 2]
)
def test_a_graph_of_another_kind_is_used_as_it_is(tmp_path, other):
    (tmp_path / GRAPH).parent.mkdir()
    (tmp_path / GRAPH).write_bytes(other)
    with lean_copy(tmp_path) as folder:
        assert folder == tmp_path


def test_the_recogniser_with_no_grammar_is_replaced_after_its_time_and_hears_the_same(monkeypatch):
    made, samples = [], speak("pass me the biscuits")
    monkeypatch.setattr(kaldi, "Recogniser", lambda *given: made.append(given) or Recogniser(*given))
    monkeypatch.setattr(kaldi, "_LIFE_UNGUIDED", 1.5 * len(samples) / RATE)
    ours = Vosk(english())
    heard = [ours.transcribe(samples)[0].text for _ in range(3)]
    assert len(made) == 2 and heard == heard[:1] * 3 and heard[0]


def test_a_pause_replaces_the_recogniser_with_no_grammar_after_sentences_but_not_after_a_few_words(monkeypatch):
    made, word, sentence = [], speak("five"), speak("grandmother is coming over on sunday and brings her biscuits")
    monkeypatch.setattr(kaldi, "Recogniser", lambda *given: made.append(given) or Recogniser(*given))
    ours = Vosk(english())
    ours.rest()
    assert len(made) == 1  # before anybody has spoken
    for _ in range(3):
        ours.transcribe(word)
        ours.rest()
    before = ours.transcribe(sentence)[0].text
    assert len(made) == 1
    ours.rest()
    ours.rest()
    assert len(made) == 2 and ours.transcribe(sentence)[0].text == before and len(made) == 2
