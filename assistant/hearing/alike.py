"""Finds known words that sound like a word that the recogniser does not know."""

import functools
import re
import unicodedata
from collections.abc import Callable, Iterator

from assistant.words import Words

_SHORTEST_PIECE = 3
_LONGEST_WORD = 30
_MOST_SPELLINGS = 300


def sound_alike(lang: str, word: str, knows: Callable[[str], bool]) -> str | None:
    """The word, another spelling of it, or two or three words that add up to it: "sigrun" is "sig run"."""
    if knows(word):
        return word
    if len(word) > _LONGEST_WORD:
        return None
    spellings = _spellings(lang, word)
    for pieces in (1, 2, 3):
        for spelling in spellings:
            if found := next(_divisions(spelling, pieces, knows), None):
                return found
    return None


@functools.lru_cache(maxsize=512)
def _spellings(lang: str, word: str) -> tuple[str, ...]:
    """Those with the fewest changes come first."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    found = list(dict.fromkeys([word, bare]))
    rules = Words(lang).data("hearing.spellings")
    for spelling in found:
        for pattern, replacement in rules:
            for match in re.finditer(pattern, spelling):
                other = spelling[: match.start()] + match.expand(replacement) + spelling[match.end() :]
                if other not in found and len(found) < _MOST_SPELLINGS:
                    found.append(other)
    return tuple(found)


def _divisions(spelling: str, pieces: int, knows: Callable[[str], bool]) -> Iterator[str]:
    # A word with no vowel is an abbreviation, and spoken letter by letter.
    def speakable(piece: str) -> bool:
        return len(piece) >= _SHORTEST_PIECE and bool(re.search("[aeiouyäöü]", piece)) and knows(piece)

    if pieces == 1:
        yield from filter(speakable, [spelling])
        return
    for cut in sorted(range(1, len(spelling)), key=lambda cut: abs(cut - len(spelling) / pieces)):
        if speakable(spelling[:cut]):
            yield from (f"{spelling[:cut]} {rest}" for rest in _divisions(spelling[cut:], pieces - 1, knows))
