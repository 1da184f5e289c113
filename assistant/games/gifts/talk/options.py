"""The ways to play that a table may wish for."""

from assistant.games.base import LESSON, Topic, computer_topic, minutes_topic, yes_or_no
from assistant.games.gifts.sheets import stored_sheets
from assistant.store.home import Home


def variants(home: Home) -> tuple[Topic, ...]:
    sheets = {"standard": "standard", "small": "small"} | {name: str(at) for name, at in stored_sheets(home).items()}
    return (
        computer_topic("gentle", "strong"),
        Topic("gifts_setup.island", {name: {"sheet": sheet} for name, sheet in sheets.items()}),
        Topic("gifts_setup.dice", {name: {"dice": name} for name in ("virtual", "told", "camera")}),
        Topic("gifts_setup.together", yes_or_no("together")),
        Topic("menu.variant.hints", yes_or_no("hints")),
        minutes_topic(),
        LESSON,
    )
