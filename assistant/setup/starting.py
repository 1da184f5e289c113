"""Lets a player who has only a voice start Tableghost."""

from assistant.dialogue import Ask, Dialogue, Say, Wait
from assistant.setup import starters
from assistant.stage import Stage
from assistant.stage.questions import choices_for, choose, confirm
from assistant.stage.standing import Command, standing_choice


def choose_starters(stage: Stage) -> Dialogue[None]:
    words = stage.words
    ways: dict[str, starters.Starter | None] = {"programs": "programs", "login": "login", "back": None}
    if not (starter := (yield from choose("starting", words("starting.which"), choices_for(words, "starting", ways)))):
        return
    place = starters.place_of(starter)
    change, name = (starters.remove, "remove") if place.exists() else (starters.add, "add")
    if (yield from confirm(words, words(f"starting.{starter}.{name}"))):
        try:
            change(starter)
        except OSError:
            yield Say(words("starting.unwritable", folder=place.parent))
        else:
            yield Say(words(f"starting.{starter}.{name}_done"))


def sleep_until_called(stage: Stage) -> Dialogue[None]:
    yield Wait(Ask("wake", "", (standing_choice(stage.words, Command.START_LISTENING),)), asleep=True)
    yield Say(stage.words("starting.awake"))
