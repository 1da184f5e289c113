"""Finds a player's taught words in a stretch of sound: one, or a row of them with pauses between."""

import functools
import math
from collections.abc import Iterator, Sequence

from assistant.dialogue import Switch
from assistant.hearing.candidates import Candidate, wording
from assistant.hearing.lexicon import Lexicon
from assistant.hearing.sound import cuts
from assistant.hearing.sound.bursts import BurstFinder, Bursts, loudest
from assistant.hearing.taught.likeness import FAR, Repertoire, Resemblance
from assistant.hearing.taught.store import TaughtSounds
from assistant.hearing.taught.teachable import SWITCHES, spellings, words_spelled

_MOST_PARTS = 3  # bursts of one word
_LONGEST_ROW = 10  # bursts
Row = list[tuple[Bursts, list[Resemblance]]]


class TaughtWords:
    def __init__(self, sounds: TaughtSounds | None, finder: BurstFinder) -> None:
        self._sounds, self._finder = sounds, finder
        self._nearest = functools.lru_cache(4 * _LONGEST_ROW * _MOST_PARTS)(self._match)

    def candidates(self, span: Bursts, lexicon: Lexicon, player: str | None) -> list[Candidate]:
        """Among one player's words, or among everybody's."""
        if not self._sounds or len(span) > _LONGEST_ROW:
            return []
        return [
            candidate
            for name, known in self._sounds.of(player).items()
            for row in self._rows(span, known)
            for candidate in self._readings(row, lexicon, name, known)
        ]

    def lacks(self, heard: Candidate, lexicon: Lexicon, player: str) -> bool:
        """Whether the recogniser heard a word that this player could have taught, and has not."""
        known = self._sounds.of(player).values() if self._sounds else ()
        words = words_spelled(lexicon.lang, heard.text)
        return bool(words) and not any(word in repertoire for repertoire in known for word in words)

    def _match(self, part: Bursts, known: Repertoire) -> list[Resemblance]:
        return known.nearest(cuts.trimmed(self._finder, part))

    def _rows(self, span: Bursts, known: Repertoire) -> Iterator[Row]:
        """The span as one word, and its best division into several."""
        best: list[tuple[float, Row]] = [(0.0, [])]
        for end in range(1, len(span) + 1):
            ways = []
            for start in range(max(end - _MOST_PARTS, 0), end):
                matches = self._nearest(part := span[start:end], known)
                cost = (matches[0].gap if matches else FAR) * (end - start)
                ways.append((best[start][0] + cost, [*best[start][1], (part, matches)]))
            best.append(min(ways, key=lambda way: way[0]))
        yield [(span, self._nearest(span, known))]
        if len(best[-1][1]) > 1:
            yield best[-1][1]

    def _readings(self, row: Row, lexicon: Lexicon, name: str, known: Repertoire) -> Iterator[Candidate]:
        if not all(matches and matches[0].gap < FAR for _, matches in row):
            return
        span, words = sum((part for part, _ in row), ()), [matches[0].word for _, matches in row]
        evidence = {"taught": 1, "known_words": math.log(len(known)), "spread": known.spread}
        evidence |= _closeness([matches for _, matches in row], known.spread)
        evidence["stands_out"] = all(loudest(part).stands_out for part, _ in row)
        if len(words) == 1 and words[0] in SWITCHES:
            role = SWITCHES[words[0]]
            yield Candidate("", ("switch", role), span, {**evidence, "words": 1, "move": True}, switch=Switch(role))
            return
        texts = (" ".join(way) for way in zip(*(spellings(lexicon.lang, word) for word in words), strict=True))
        if text := next(filter(lexicon.fits, texts), None):
            takes = [(word, cuts.trimmed(self._finder, part)) for word, (part, _) in zip(words, row, strict=True)]
            confirm = functools.partial(self._sounds.learn, name, takes) if self._sounds else None
            kind = {key: value for key, value in wording(lexicon, text).items() if key in ("piece", "sequel")}
            features = {**evidence, **kind, "words": len(words), "move": True}
            yield Candidate(text, lexicon.gist(text), span, features, confirm=confirm)


def _closeness(row: Sequence[Sequence[Resemblance]], spread: float) -> dict[str, float]:
    """A row is as good as its worst word."""

    def clear_by(matches: Sequence[Resemblance], mean: bool) -> float:
        own, *others = (match.mean_gap if mean else match.gap for match in matches)
        return math.log(min([*others, FAR]) / max(own, 1e-3))

    gap = max(matches[0].gap for matches in row)
    return {
        "gap": gap,
        "gap_over_spread": min(gap / max(spread, 1), FAR),
        "clear_by": min(min(clear_by(matches, mean=False) for matches in row), 1),
        "clear_on_average": min(min(clear_by(matches, mean=True) for matches in row), 1),
    }
