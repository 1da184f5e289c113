"""Real dice: how a throw is told, and how the camera's sightings become one."""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Collection, Iterator

from assistant.dialogue import Ask, Choice, Chosen, Dialogue, Look, Say, Seen, TimeUp, wait
from assistant.games.gifts.rules import DICE
from assistant.games.gifts.rules.board import Dice, without
from assistant.games.gifts.rules.facts import Rolled
from assistant.games.gifts.sheets.model import FACES
from assistant.games.gifts.wording.phrases import heading_of
from assistant.stage import Stage
from assistant.words import Words

_HEAD_START = 5.0  # seconds
# By how often the commonest number shows, and how many different numbers there are.
_PATTERNS = {(2, 3): "pair", (1, 4): "different", (3, 2): "triple", (2, 2): "two_pairs", (4, 1): "alike"}


@functools.cache
def told_rolls(lang: str) -> tuple[Choice[Dice], ...]:
    """Any order is understood. A switch finds a roll by its pattern, the most common first."""
    words = Words(lang)
    found = []
    for dice in itertools.combinations_with_replacement(FACES, DICE):
        die, times = Counter(dice).most_common(1)[0]
        pattern = _PATTERNS[times, len(set(dice))]
        group = (heading_of(words, f"{pattern}.all"), heading_of(words, f"{pattern}.of", die=die))
        phrases = tuple(dict.fromkeys(_ways_to_tell(words, dice)))
        choice = Choice(dice, f"roll {' '.join(map(str, dice))}", words.join(dice), phrases, group, listed=False)
        found.append((list(_PATTERNS.values()).index(pattern), die, choice))
    return tuple(choice for *_, choice in sorted(found, key=lambda entry: entry[:2]))


def one_die_corrected(words: Words, dice: Dice) -> Iterator[Choice[Dice]]:
    """As in "the six was a four"."""
    for old, new in itertools.product(dict.fromkeys(dice), FACES):
        if old != new:
            phrases = words.phrases("gifts_phrases.told.one_die", old=old, new=new)
            yield Choice(tuple(sorted((*without(dice, old), new))), f"correct {old} to {new}", phrases[0], phrases)


def typed_roll(text: str) -> Dice | None:
    """The command's own spelling in any order and whatever the language, or four digits run together."""
    found = re.fullmatch(r"(?:roll)?([1-6]{4})", re.sub(r"[\s,]", "", text.lower()))
    return tuple(sorted(map(int, found[1]))) if found else None


def _ways_to_tell(words: Words, dice: Dice) -> Iterator[str]:
    for order in dict.fromkeys(itertools.permutations(dice)):
        yield from words.phrases("gifts_phrases.told.digits", dice=" ".join(map(str, order)))
    names = words.data("gifts_phrases.told")
    for order_of_kinds in itertools.permutations(Counter(dice).items()):
        for plurals in names["plurals"]:
            counted = words.join(
                names["single"].format(die=die) if n == 1 else f"{n} {plurals[die - 1]}" for die, n in order_of_kinds
            )
            yield from words.phrases("gifts_phrases.told.counted", dice=counted)


class DiceCamera:
    """Takes a throw only if the dice have moved and show other values, since pushing them about is no throw."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._looking = False
        self._dealt_with = 0  # the number of the last throw that was used or passed over
        self._remarked: tuple[int, int] | None = None

    def throw_or_answer(self, ask: Ask[Dice], old: Collection[Dice]) -> Dialogue[Rolled]:
        if not self._looking:
            from assistant.vision.dice.watcher import DiceWatcher

            self._looking = True
            yield Look(DiceWatcher())
        # On the simulated clock a typed line would be read before the video had shown a single frame.
        until = None if self._stage.live else self._stage.now() + _HEAD_START
        while True:
            answer = yield from wait(ask if until is None else None, until=until, watch=True)
            if isinstance(answer, TimeUp):
                until = None
            elif isinstance(answer, Chosen):
                self._dealt_with = max(self._dealt_with, self._remarked[0] if self._remarked else 0)
                return Rolled(answer.value, "told")
            elif isinstance(answer, Seen) and (dice := (yield from self._new_dice(answer.sight, old))):
                return Rolled(dice, "camera")

    def _new_dice(self, sight: object, old: Collection[Dice]) -> Dialogue[Dice]:
        from assistant.vision.dice.watcher import Throw

        if not isinstance(sight, Throw) or sight.number <= self._dealt_with:
            return ()
        dice = tuple(sight)
        if len(dice) == DICE and dice not in old:
            self._dealt_with = sight.number
            return dice
        if self._remarked != (sight.number, len(dice)):
            self._remarked = (sight.number, len(dice))
            key = "same" if len(dice) == DICE else "miscount"
            yield Say(self._stage.words(f"gifts.camera.{key}", n=len(dice)), passing=True)
        return ()
