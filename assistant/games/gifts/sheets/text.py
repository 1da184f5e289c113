"""From the bytes that an editor saved to TOML data."""

import re
import tomllib
from typing import Any

from assistant.dialogue import Problem
from assistant.games.gifts.sheets.fields import meaning, shown, tidy_name
from assistant.store.text import decoded

_HEADER = re.compile(r"^[ \t]*+\[\[[ \t]*+(\w++)[ \t]*+\]\]", re.MULTILINE)
_KEY = re.compile(r"^[ \t]*+(\w[\w -]{0,30}?)[ \t]*+=", re.MULTILINE)
_DOTTED = re.compile(r"""\.[ \t]*+[\w"'-]""")
_MOST_DOTS = 100
_TYPOGRAPHY = str.maketrans(dict.fromkeys("“”„", '"') | dict.fromkeys("\u00a0\u202f\u3000", " ") | {"\u200b": ""})


def parse(raw: bytes, file: str) -> dict[str, Any]:
    saved = decoded(raw)
    text = re.sub(r"\r+\n?", "\n", saved or "").rstrip("\x1a\x00")
    if saved is None or "\x00" in text or text.startswith(("%PDF", "{\\rtf")):
        raise Problem("sheet.file.not_text", file=file)
    if not text.strip():
        raise Problem("sheet.file.empty", file=file)
    # TOML would keep [[Viking]] and [[viking]] apart, and lose their order.
    text = _HEADER.sub(lambda found: f"[[{meaning('keys', found[1]) or found[1]}]]", text)
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if len(_DOTTED.findall(line)) > _MOST_DOTS:  # the parser takes quadratic time over dotted keys
            raise _syntax(lines, number, file)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        pass  # a word processor's quotes and spaces, or keys such as "next to" and "Würfel", are worth a second try
    try:
        return tomllib.loads(_KEY.sub(r'"\1" =', text.translate(_TYPOGRAPHY)))
    except (ValueError, RecursionError) as error:
        at = re.search(r"at line (\d+)", str(error))
        raise _syntax(lines, int(at[1]) if at else text.rstrip().count("\n") + 1, file, str(error)) from None


def _syntax(lines: list[str], number: int, file: str, error: str = "") -> Problem:
    key = "repeated" if error.startswith(("Cannot overwrite", "Cannot declare")) else "syntax"
    line = "".join(lines[number - 1 : number])
    return Problem(f"sheet.file.{key}", file=file, line=number, text=shown(line), where=_owner(lines[:number]))


def _owner(lines: list[str]) -> Problem:
    """The Viking, harbour, joker or place to which the last of these lines belongs."""
    labels: dict[str | None, str | None] = {}
    for line in reversed(lines):
        if header := _HEADER.match(line):
            kind = header[1]
            label = labels.get("number" if kind == "place" else "name")
            if label and kind in ("place", "viking", "harbour", "joker"):
                return Problem(f"sheet.where.{kind}", name=label, number=label)
            break
        key, _, value = line.partition("#")[0].partition("=")
        labels[meaning("keys", key)] = tidy_name(value.strip(" \t\"'“”„"))
    return Problem("sheet.where.sheet")
