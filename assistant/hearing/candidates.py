"""From a stretch of sound to all that it may mean, each with the evidence for it. Nothing is decided here.

A recogniser that knows only the game's phrases finds one in anything. So its guesses are held against a pass that may
use any word of the language.
"""

import difflib
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from assistant.audio.wav import Samples
from assistant.dialogue import Switch
from assistant.dialogue.meanings import Illegal, Likely, Meant
from assistant.hearing.engines.base import UNKNOWN, Engine
from assistant.hearing.lexicon import Lexicon
from assistant.hearing.sound.bursts import Bursts, is_speech, pitch_of, seconds_of
from assistant.hearing.sound.shaping import versions

Features = Mapping[str, float]
Source = Literal["narrow", "wide", "rows", "free"]
_FAR = 8.0  # in log likelihood: any more makes no difference
_MOST_A_PASS = 3
_ONE_WORD_SECONDS = 1.0


@dataclass(frozen=True, eq=False)
class Candidate:
    text: str
    gist: tuple[str, ...]
    span: Bursts
    features: Features
    called: bool = False  # the wake word came first
    freely: str | None = ""  # what the free pass heard; None if the recogniser has none
    switch: Switch | None = None  # what a taught sound presses
    confirm: Callable[[], None] | None = None  # learns from a taught word

    @property
    def taught(self) -> bool:
        return "taught" in self.features

    @property
    def is_piece(self) -> bool:
        return bool(self.features.get("piece"))


class _Line(NamedTuple):
    """One guess of one pass."""

    source: Source
    version: int
    text: str
    called: bool
    gist: tuple[str, ...] | None  # None if it fits nothing
    score: float
    behind: float  # the best of its pass
    unknown: int


class Passes:
    """The passes over one stretch of sound. `shown` holds features that are known of it beforehand."""

    def __init__(self, engine: Engine, lexicon: Lexicon, span: Bursts, samples: Samples, shown: Features) -> None:
        self._engine, self._lexicon, self._span, self._shown = engine, lexicon, span, shown
        self._versions = versions(samples, pitch_of(span))
        self._sounds = [next(self._versions)]
        self._passes: dict[tuple[Source, int], list[_Line]] = {}

    def glance(self, counts: Callable[[str], bool]) -> list[Candidate]:
        """One cheap pass, in which only some commands count."""
        if not any(line.gist and counts(line.text) for line in self._run("narrow")):
            return []
        return [one for one in self._candidates() if counts(one.text)]

    def deepening(self, hopeful: Callable[[], bool]) -> Iterator[list[Candidate]]:
        """All candidates so far, after each further pass that is worth its time."""
        while True:
            narrow = self._run("narrow")
            yield self._candidates()
            if not (is_speech(self._span) or narrow[0].text):
                return
            if len(self._sounds) == 1:
                self._run("wide")
                yield self._candidates()
            words = self._lexicon.sound(narrow[0].text)
            numbers = sum(map(str.isdecimal, words))
            if is_row := bool(self._lexicon.grammar.rows) and 3 * numbers >= len(words) > 1:
                self._run("rows")
                yield self._candidates()
            # Most talk is long and comes out as a run of small words. Another try at that would only burn time.
            worth_it = is_row or hopeful() or (is_speech(self._span) and seconds_of(self._span) < _ONE_WORD_SECONDS)
            if not worth_it or (sound := next(self._versions, None)) is None:
                return
            self._sounds.append(sound)

    def in_any_words(self) -> tuple[str, list[Candidate]]:
        self._run("narrow", 0)
        lines = self._run("free", 0)
        return lines[0].text if lines else "", self._candidates()

    def _run(self, source: Source, version: int | None = None) -> list[_Line]:
        lexicon, n = self._lexicon, len(self._sounds) - 1 if version is None else version
        if (source, n) in self._passes:
            return self._passes[source, n]
        if source == "free":
            guesses = self._engine.transcribe(self._sounds[n])
        else:
            grammar = getattr(lexicon.grammar, "sequel" if source == "narrow" and lexicon.before else source)
            guesses = self._engine.decode(self._sounds[n], grammar)
        lines = self._passes[source, n] = []
        for guess in guesses:
            text, called = lexicon.read(guess.text)
            for way in dict.fromkeys((text, text if source == "free" else lexicon.in_the_singular(text))):
                gist = lexicon.gist(way) if called or lexicon.fits(way) else None
                behind = guesses[0].score - guess.score
                lines.append(_Line(source, n, way, called, gist, guess.score, behind, guess.text.count(UNKNOWN)))
        return lines

    def _candidates(self) -> list[Candidate]:
        backing: dict[tuple[tuple[str, ...], bool], list[_Line]] = {}
        for version in {line.version for lines in self._passes.values() for line in lines if line.gist}:
            self._run("free", version)
        for lines in self._passes.values():
            for line in [line for line in lines if line.gist][:_MOST_A_PASS]:
                backing.setdefault((line.gist or (), line.called), []).append(line)
        return [
            self._candidate(lines, [line for other in backing.values() if other is not lines for line in other])
            for lines in backing.values()
        ]

    def _lead(self, line: _Line) -> float:
        """Over the best words of any kind."""
        free = self._passes["free", line.version]
        return max(min(line.score - free[0].score, 2 * _FAR), -2 * _FAR) if free else 0.0

    def _candidate(self, own: Sequence[_Line], rivals: Sequence[_Line]) -> Candidate:
        best, lexicon = max(own, key=self._lead), self._lexicon
        free = next(iter(self._passes["free", best.version]), None)
        freely, lead = free.text if free else "", self._lead(best)

        def behind(lines: Sequence[_Line], *sources: Source) -> float:
            return min([line.behind for line in lines if line.source in sources] + [_FAR])

        def share_won(*sources: Source) -> float:
            passes = sum(source in sources for source, _ in self._passes)
            return len({line[:2] for line in own if line.source in sources and not line.behind}) / passes

        alongside = [line.score for line in rivals if line[:2] == best[:2]]
        features = {
            "lead": lead,
            "first_lead": max([self._lead(line) for line in own if not line.version] + [-2 * _FAR]),
            "behind_narrow": behind(own, "narrow"),
            "behind_guided": behind(own, "narrow", "wide", "rows"),
            "behind_wide": behind(own, "wide") * (("wide", 0) in self._passes),
            "behind_free": behind(own, "free"),
            "won_guided": share_won("narrow", "wide", "rows"),
            "won_free": share_won("free"),
            "margin": min([best.score - score for score in alongside] + [_FAR]),
            "ahead_of_rivals": min([lead - self._lead(line) for line in rivals] + [_FAR]),
            "rival_behind_free": behind(rivals, "free"),
            "passes": len(self._passes),
            "unknown": best.unknown,
            "alike": difflib.SequenceMatcher(None, best.text, freely).ratio(),
            "words_left_out": len(freely.split()) - len(best.text.split()),
            "question_left_out": lexicon.is_question(freely) and not lexicon.is_question(best.text),
            "pace": math.log(seconds_of(self._span) / (len(best.text) + 2)),
            "called": best.called,
        }
        features |= {**wording(lexicon, best.text), **self._shown}
        return Candidate(best.text, best.gist or (), self._span, features, best.called, freely if free else None)


def wording(lexicon: Lexicon, text: str) -> Features:
    """What kind of words they are, in terms that hold for any language."""
    meaning, words, use = lexicon.meaning(text), lexicon.sound(text), lexicon.vocabulary.usage
    weighty = sum(word not in use.small_words for word in words)
    return {
        "words": weighty,
        "small_words": len(text.split()) - weighty,
        "numbers": sum(map(str.isdecimal, words)),
        "set_phrase": text in lexicon.grammar.phrases,
        "strange_pairs": lexicon.grammar.strange_pairs(text),
        "unmistakable": lexicon.is_unmistakable(text),
        "move": lexicon.is_move(text),
        "piece": not isinstance(meaning, Meant | Likely | Illegal),
        "illegal": isinstance(meaning, Illegal),
        "strained": isinstance(meaning, Likely),
        "sequel": bool(lexicon.before),
    }
