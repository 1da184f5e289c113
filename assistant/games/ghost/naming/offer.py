"""The spoken way to guessed names: the download, the look at the cards, and what the owner wants to keep."""

from collections.abc import Mapping
from enum import Enum
from functools import partial

from assistant.dialogue import Dialogue, Problem, Say, Sound
from assistant.games.ghost.naming.errand import run_errand
from assistant.games.ghost.naming.guesses import guess
from assistant.games.ghost.naming.names import MotifNames
from assistant.games.ghost.rules.box import CHEST
from assistant.stage import Stage
from assistant.stage.questions import NAMED_AT_ONCE, choices_for, choose, confirm
from assistant.store import models


class _Keep(Enum):
    ALL = "all"
    EACH = "each"
    NONE = "none"


def offer_guesses(stage: Stage, names: MotifNames, wanted: bool = False) -> Dialogue[dict[int, str]]:
    """Gives the guesses that the owner wishes to go through one by one. `wanted` spares the first question."""
    words, model = stage.words, models.catalogue()[models.name_for("naming")]
    if not set(names.missing) - {CHEST}:
        raise Problem("ghost_naming.offer.nothing_left")
    if not (wanted or (yield from confirm(words, words("ghost_naming.offer.ask")))):
        return {}
    if not (folder := models.find(model.name)):
        if not (yield from confirm(words, words("ghost_naming.offer.download", megabytes=model.megabytes))):
            return {}
        fetch, prompt = partial(models.ensure, model.name), words("ghost_naming.offer.downloading")
        folder = yield from run_errand(stage, fetch, prompt, "ghost_naming.offer.downloaded")
    look, prompt = partial(guess, names.calibration, folder), words("ghost_naming.offer.looking")
    nouns = yield from run_errand(stage, look, prompt, "ghost_naming.offer.looked")
    guesses = {motif: words(f"ghost_nouns.{noun}") for motif, noun in nouns.items() if names.may_guess(motif, noun)}
    return (yield from _settle(stage, names, guesses))


def explain_stand_ins(stage: Stage, names: MotifNames) -> Dialogue[None]:
    words = stage.words
    if missing := [motif for motif in names.missing if motif != CHEST]:
        example = names.calibration.motif_name(words, missing[0])
        yield Say(words("ghost_naming.offer.stand_in", n=len(missing), name=example))
        yield Sound(f"tune-{missing[0]}")
        yield Say(words("ghost_naming.offer.later"))


def _settle(stage: Stage, names: MotifNames, guesses: Mapping[int, str]) -> Dialogue[dict[int, str]]:
    words, told = stage.words, [name for motif, name in guesses.items() if motif != CHEST]
    if not told:
        raise Problem("ghost_naming.offer.no_guess")
    yield Say(words("ghost_naming.offer.some", n=len(told)))
    for start in range(0, len(told), NAMED_AT_ONCE):
        some = words.join(told[start : start + NAMED_AT_ONCE])
        yield Say(words("ghost_naming.offer.more" if start else "ghost_naming.offer.first", names=some))
    choices = choices_for(words, "ghost_naming.choice", {keep.value: keep for keep in _Keep})
    keep = yield from choose("guesses", words("ghost_naming.offer.keep"), choices)
    if keep is _Keep.ALL:
        for motif, name in guesses.items():
            names.give(motif, name)
        yield Say(words("ghost_naming.offer.kept"))
    return dict(guesses) if keep is _Keep.EACH else {}
