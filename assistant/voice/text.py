"""Cuts a text into pieces that are safe and quick to render."""

import re
import textwrap
import unicodedata
from collections.abc import Mapping
from pathlib import Path

LONGEST = 160
# eSpeak and Piper read [[phonemes]], SAPI reads <xml>, and macOS obeys [[commands]].
_MARKUP = re.compile(r"[\[\]<>{}\\|^~*_`]")
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+")
_CLAUSE_END = re.compile(r"(?<=[,;:])\s+")


def plain(text: str) -> str:
    """Control codes go too: eSpeak takes some as commands."""
    composed = unicodedata.normalize("NFKC", text)
    visible = "".join(" " if unicodedata.category(letter).startswith("C") else letter for letter in composed)
    return " ".join(_MARKUP.sub(" ", visible).split())


def sentences(text: str) -> list[str]:
    found = []
    for sentence in _SENTENCE_END.split(plain(text)):
        for clause in _CLAUSE_END.split(sentence) if len(sentence) > LONGEST // 2 else [sentence]:
            found += textwrap.wrap(clause, LONGEST)
    return [piece for piece in found if any(letter.isalnum() for letter in piece)]


def with_recordings(text: str, recordings: Mapping[str, Path]) -> list[tuple[str, Path | None]]:
    """The parts of a text in order, each with its recording if it has one. Only whole words match."""
    names = sorted(filter(None, recordings), key=len, reverse=True)
    if not names:
        return [(text, None)]
    parts = re.split(rf"(?<!\w)({'|'.join(map(re.escape, names))})(?!\w)", text, flags=re.IGNORECASE)
    files = {name.casefold(): recordings[name] for name in names}
    return [(part, files.get(part.casefold()) if n % 2 else None) for n, part in enumerate(parts)]
