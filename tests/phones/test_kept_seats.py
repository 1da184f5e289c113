from pathlib import Path

from assistant.phones.kept_seats import seats_of
from assistant.store.home import Home


def test_the_seats_of_format_1_open_whole():
    home = Home(Path(__file__).parents[1] / "store" / "format-1")
    kept = seats_of(home).value
    assert (kept.port, kept.game, home.take_warnings()) == (41234, "2026-12-24-170000-ghost.jsonl", [])
    assert [(seat.player, seat.lang, len(seat.digest)) for seat in kept.seats] == [("Jörg", "de", 64), (None, "en", 64)]
