"""A record as a table for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

from assistant.menu.record.games import Played

_COLUMNS = (
    *("began", "game", "player", "won", "minutes", "hints"),
    *("doors_in_a_row", "shown_cards_sought", "shown_cards_found", "points", "where"),
)
# A spreadsheet may split a line at a semicolon, whatever the quotes say.
_FORMULA = re.compile(r"(?<=;)(?=[\s\"]*[=+\-@])")
_TRUTHS = ("true", "false", "wahr", "falsch")


def as_csv(name: str, games: Iterable[Played]) -> bytes:
    """An empty cell is what that game cannot tell."""
    text = io.StringIO()
    table = csv.DictWriter(text, _COLUMNS)
    table.writeheader()
    for played in games:
        own = played.own
        table.writerow(
            {
                "began": f"{played.began:%Y-%m-%d %H:%M}",
                "game": played.game,
                "player": _as_text(name),
                "won": None if own.won is None else int(own.won),
                "minutes": played.minutes,
                "hints": own.hints,
                "shown_cards_sought": own.sought_again,
                "shown_cards_found": own.found_again,
                "where": _as_text(next((feat.where for feat in own.feats), "")),
                **{feat.name: n for feat, n in own.feats.items()},
            }
        )
    # Without the mark, Excel takes the file for a local code page.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def _as_text(cell: str) -> str:
    """An apostrophe keeps it from becoming a formula, a number, a date or a truth value."""
    plain = cell[:1].isalpha() and not any(map(str.isdigit, cell)) and cell.casefold() not in _TRUTHS
    return _FORMULA.sub("'", cell if plain or not cell else f"'{cell}")
