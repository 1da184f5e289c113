"""How soon and how well commands are decided, beside stock Vosk with a grammar.

It reads the labelled recordings in ../shared/data/speech, and falls back on synthetic voices without them.
"""

import csv
import itertools
import json
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from assistant.audio import wav
from assistant.cli.listen import sample_ask
from assistant.dialogue import Attention, Heard
from assistant.dialogue.meanings import Meant
from assistant.hearing.engines.choice import load_engine
from assistant.hearing.listener import Listener
from assistant.stage.standing import vocabulary_for
from assistant.store import models
from assistant.words import Words
from assistant.words.vocabulary import Vocabulary

DATA = Path(__file__).resolve().parents[2] / "shared" / "data" / "speech"
CLIPS = 80
BLOCK_SECONDS = wav.BLOCK / wav.RATE
Feed = Callable[[wav.Samples], str | None]


class Clip(NamedTuple):
    samples: wav.Samples
    end: float  # of its speech
    expect: str
    want: str


def staged(speech: wav.Samples, expect: str = "", want: str = "") -> Clip:
    speech = np.pad(speech * (0.4 / np.abs(speech).max()), (35 * wav.BLOCK, 75 * wav.BLOCK - len(speech) % wav.BLOCK))
    power = (speech.reshape(-1, wav.BLOCK) ** 2).mean(axis=1)
    end = (np.flatnonzero(power > power.max() / 1000)[-1] + 1) * BLOCK_SECONDS
    hiss = np.random.default_rng(len(speech)).normal(0, 0.001, len(speech))
    return Clip((speech + hiss).astype(np.float32), float(end), expect, want)


def cases(group: str) -> list[dict[str, str]]:
    return [row for row in csv.DictReader((DATA / "cases.csv").read_text().splitlines()) if row["group"] == group]


def commands() -> Iterator[Clip]:
    if DATA.is_dir():
        rows = cases("adults")
        for row in rows[:: len(rows) // CLIPS]:
            yield staged(wav.read(DATA / row["file"]), row["expect"], row["want"])
    else:
        from tests.support.speech import VOICES, speak

        for door, voice in itertools.product(range(1, 14), VOICES):
            yield staged(speak(f"door {door}", voice), "door", f"door {door}")


def decide(feed: Feed, clip: Clip) -> tuple[str | None, float]:
    """The first words, and how long after the speech they come: sound arrives in real time, and work takes time."""
    now = 0.0
    for n, block in enumerate(clip.samples.reshape(-1, wav.BLOCK), 1):
        started = time.process_time()
        text = feed(block)
        now = max(now, n * BLOCK_SECONDS) + time.process_time() - started
        if text:
            return text, now - clip.end
    return None, 0.0


def ours() -> Callable[[Vocabulary], Feed]:
    engine = load_engine("vosk", "en").engine

    def fresh(vocabulary: Vocabulary) -> Feed:
        listener = Listener("en", engine)
        listener.expect(vocabulary, Attention())
        listener.prepare()
        return lambda block: next((heard.text for heard in listener.feed(block) if isinstance(heard, Heard)), None)

    return fresh


def stock() -> Callable[[Vocabulary], Feed]:
    from vosk import KaldiRecognizer, Model

    model = Model(str(models.ensure(models.name_for("hearing", "en"))))

    def fresh(vocabulary: Vocabulary) -> Feed:
        phrases = vocabulary.spoken_phrases((*vocabulary.choices, *vocabulary.standing))
        recogniser = KaldiRecognizer(model, wav.RATE, json.dumps([*phrases, "[unk]"]))
        return lambda block: (
            json.loads(recogniser.Result())["text"] if recogniser.AcceptWaveform(wav.pcm(block)) else None
        )

    return fresh


def measure(fresh: Callable[[Vocabulary], Feed], clips: list[Clip]) -> tuple[float, str]:
    vocabularies = {expect: vocabulary_for("en", sample_ask(Words("en"), expect)) for expect in ("door", "yes-no")}
    delays, wrong = [], 0
    for clip in clips:
        text, delay = decide(fresh(vocabularies[clip.expect]), clip)
        if isinstance(meaning := vocabularies[clip.expect].understand(text or ""), Meant):
            delays += [delay] * (meaning.choice.command == clip.want)
            wrong += meaning.choice.command != clip.want
    median = statistics.median(delays)
    return median, f"{median * 1000:.0f} ms after speech, {len(delays)} of {len(clips)} right, {wrong} another command"


def main() -> None:
    clips = list(commands())
    print(
        f"Hearing {len(clips)} {'recordings of adults' if DATA.is_dir() else 'synthetic commands'}, CPU time included"
    )
    (mine, my_line), (theirs, their_line) = measure(ours(), clips), measure(stock(), clips)
    print(f"Tableghost: {my_line}\nStock Vosk with a grammar: {their_line}")
    print(f"Decision time: {mine / theirs:.2f} of stock (target: at most 0.35)")


if __name__ == "__main__":
    main()
