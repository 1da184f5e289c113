"""Lets a player who has only a voice start Tableghost."""

from dataclasses import replace

from assistant.dialogue import Ask, Choice, Dialogue, Look, Offer, Say, Wait
from assistant.setup import starters
from assistant.stage import Stage
from assistant.stage.questions import choice, choose, confirm
from assistant.stage.standing import Command, standing_choice

_STARTERS: tuple[starters.Starter, ...] = ("programs", "login")


def choose_starters(stage: Stage) -> Dialogue[None]:
    words = stage.words
    on = [starter for starter in _STARTERS if starters.place_of(starter).exists()]
    now = " ".join(words(f"starting.{starter}.on") for starter in on)
    stops = (choice(words, f"stop {one}", f"starting.{one}.stop").gives((one, False)) for one in _STARTERS)
    offered: list[Choice[tuple[starters.Starter, bool] | None]] = [
        *(choice(words, one, f"starting.{one}").gives((one, one not in on)) for one in _STARTERS),
        *(replace(stop, said_only=True) for stop in stops),
        choice(words, "back", "starting.back"),
    ]
    if not (wish := (yield from choose("starting", f"{now} {words('starting.which')}".strip(), offered))):
        return
    starter, wanted = wish
    change, name = (starters.add, "add") if wanted else (starters.remove, "remove")
    if not (wanted or starter in on):
        yield Say(words("starting.off_already"))
    elif (yield from confirm(words, words(f"starting.{starter}.{name}"))):
        try:
            change(starter)
        except OSError:
            yield Say(words("starting.unwritable", folder=starters.place_of(starter).parent))
        else:
            yield Say(words(f"starting.{starter}.{name}_done"))


def sleep_until_called(stage: Stage) -> Dialogue[None]:
    yield Offer()
    yield Look(None)
    yield Wait(Ask("wake", "", (standing_choice(stage.words, Command.START_LISTENING),)), asleep=True)
    yield Say(stage.words("starting.awake"))
