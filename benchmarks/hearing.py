"""How soon and how well commands are decided, beside stock Vosk with a grammar; and how well taught sounds work.

It reads the labelled recordings in ../shared/data/speech, and falls back on synthetic voices without them.
"""

import csv
import itertools
import json
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from assistant.audio import wav
from assistant.cli.listen import sample_ask
from assistant.dialogue import Attention, Heard
from assistant.dialogue.meanings import Meant
from assistant.hearing.engines.base import pcm
from assistant.hearing.engines.choice import load_engine
from assistant.hearing.likeness import Repertoire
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
        return lambda block: json.loads(recogniser.Result())["text"] if recogniser.AcceptWaveform(pcm(block)) else None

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


def taught_sounds(files: list[Path], noise: float = 0.0) -> str:
    """Each speaker teaches four digits, for several such fours, from all takes but the one that is then tried.

    `noise` is the kitchen's level beside the voice's, in the try alone.
    """
    takes: dict[str, dict[str, list[wav.Samples]]] = defaultdict(lambda: defaultdict(list))
    for file in files:
        clip, (first, speaker, *_, last) = staged(wav.read(file)), file.stem.split("_")
        cut = clip.samples[wav.RATE // 2 : round((clip.end + 0.2) * wav.RATE)]
        takes[speaker][last if "digit" in last else first].append(cut)
    kitchen, chance = wav.read(DATA / "kitchen.wav"), np.random.default_rng(0)

    def tried(take: wav.Samples) -> wav.Samples:
        clatter = kitchen[chance.integers(len(kitchen) // 2) :][: len(take)]
        return take + clatter * (noise * take.std() / clatter.std())

    tally: Counter[tuple[bool, str]] = Counter()
    for digits, tested in ((own, n) for own in takes.values() for n in range(min(map(len, own.values())))):
        for four in list(itertools.combinations(digits, 4))[::9]:
            sounds = Repertoire({digit: digits[digit][:tested] + digits[digit][tested + 1 :] for digit in four})
            for digit, own in digits.items():
                match = sounds.match(tried(own[tested]))
                tally[digit in four, "none" if match is None else "right" if match == digit else "wrong"] += 1
    taught, other = (sum(n for (kind, _), n in tally.items() if kind == wanted) for wanted in (True, False))
    return (
        f"{tally[True, 'right'] / taught:.0%} of {taught} tries right, {tally[True, 'wrong'] / taught:.1%} taken for "
        f"another sound (guessing: 25% right); {tally[False, 'wrong'] / other:.1%} of {other} untaught digits trigger"
    )


def main() -> None:
    clips = list(commands())
    print(
        f"Hearing {len(clips)} {'recordings of adults' if DATA.is_dir() else 'synthetic commands'}, CPU time included"
    )
    (mine, my_line), (theirs, their_line) = measure(ours(), clips), measure(stock(), clips)
    print(f"Tableghost: {my_line}\nStock Vosk with a grammar: {their_line}")
    print(f"Decision time: {mine / theirs:.2f} of stock (target: at most 0.35)")
    if DATA.is_dir():
        headset, german = sorted(DATA.glob("fsdd/*")), sorted(DATA.parent.glob("speech-de/heidelberg/*"))
        print(f"Taught sounds, from two takes: {taught_sounds(headset)} (target: at most 3%)")
        print(f"The same, tried in kitchen noise at 20 dB: {taught_sounds(headset, noise=0.1)}")
        print(f"German digits, from one take: {taught_sounds(german)}")


if __name__ == "__main__":
    main()
