"""What the words around a phrase cost. With no cost the phrase is meant, and with a little it is asked about."""

import math
from collections.abc import Iterable, Set
from typing import NamedTuple

from assistant.words.tokens import NOT, is_number
from assistant.words.usage import Tokens, Usage

_NEVER = math.inf
_MOST_COST = 3


class _Costs(NamedTuple):
    """Of one word, by how well the phrase stands on its own."""

    weighty: float  # "door five", "flip the six"
    framed: float  # one word of weight, with something that makes it a choice: "I'll take five"
    bare: float  # one word that may be said for any reason: "I'm five"


_COSTS = {
    "neutral": _Costs(0, 0, 0),
    "choosing": _Costs(0, 0, 0),
    "padding": _Costs(0, 0, 1),
    "unsettling": _Costs(0, 1, 1),
    "opener": _Costs(0, 1, 1),  # in mid-sentence: "that's a good one"
    "person": _Costs(1, 1, 1),  # it may be meant for them: "take five, everyone"
    "unknown": _Costs(1, 1, 1),
    "remark": _Costs(_NEVER, _NEVER, _NEVER),
    "contrary": _Costs(_NEVER, _NEVER, _NEVER),
}


def affordable(use: Usage, form: Tokens) -> int:
    """A longer phrase is less likely to be there by chance. "What" and "sorry" are in too many sentences."""
    weight = sum(1 + ("#" in word) for word in form if word not in use.question_words and word not in use.corrections)
    return min(_MOST_COST, weight + 1) if weight else 0


def _numbers_in(words: Iterable[str]) -> set[str]:
    return {word.rpartition("#")[2] for word in words if is_number(word) and not word.startswith(NOT)}


class Leftovers:
    """The words of one sentence, at a question whose commands of one word are `lone`."""

    def __init__(self, use: Usage, said: Tokens, lone: set[str], chain: bool) -> None:
        self._use, self._said, self._lone, self._chain = use, said, lone, chain

    def cost(self, places: list[int], own: Set[str], only_tells: bool) -> float:
        """Of all but those at `places`, where a phrase stands whose choice has the words `own`."""
        phrase = [self._said[at] for at in places]
        weighty = [word for word in phrase if word not in self._use.padding]
        classes = [self._class_at(at, places, own) for at in range(len(self._said)) if at not in places]
        if only_tells:  # an answer that nobody wanted does no harm
            classes = ["unknown" if one == "remark" else one for one in classes]
        if len(weighty) > 1 or "#" in "".join(weighty):
            return sum(_COSTS[one].weighty for one in classes)
        set_phrase = 1 < len(places) > max(places) - min(places)
        framed = set_phrase or "choosing" in classes or (only_tells and len(classes) == 1)
        return sum(_COSTS[one].framed if framed else _COSTS[one].bare for one in classes)

    def _class_at(self, at: int, places: list[int], own: Set[str]) -> str:
        use, said = self._use, self._said
        word = said[at]
        listed = use.word_classes.get(word, "unknown")
        if word in use.padding:
            return listed
        if at < min(places) and all(one in use.lead_ins for one in said[: at + 1]):
            return "neutral"
        if self._contradicts(word, places, own):
            return "contrary"
        if (word in own and listed != "remark") or word.startswith(NOT):  # it is said twice, or as in "six, not five"
            return "neutral"
        if word in self._lone:
            return "remark"
        return "neutral" if listed == "opener" and at > max(places) else listed

    def _contradicts(self, word: str, places: list[int], own: Set[str]) -> bool:
        phrase = [self._said[at] for at in places]
        if self._chain and word in phrase:  # it begins another command
            return True
        if word.startswith(NOT):
            plain = word.removeprefix(NOT)
            if plain.isdecimal():
                return plain not in self._lone - _numbers_in(phrase)
            return word not in own and (plain not in self._lone - own or self._use.padding.issuperset(phrase))
        if is_number(word):
            differs = word.isdecimal() and len(_numbers_in(self._said)) > 1
            return word not in own or sum(map(is_number, phrase)) > 1 or differs
        return word in self._use.negations and word not in own
