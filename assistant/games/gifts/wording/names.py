"""Puts the things on a sheet into words."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from assistant.dialogue import Worded, in_language
from assistant.games.gifts.sheets import Harbour, Joker, Place, Sheet, Viking
from assistant.words import Words

Thing = Viking | Harbour | Place
_ROUNDS_IN_FULL, _ROUNDS_WITH_TWO_IDEAS = 1, 5


def _with_capitals(line: str, player: str, it: object) -> str:
    text = line.replace(f"! {it}", f"! {str(it)[:1].upper()}{str(it)[1:]}")
    text = text if player and text.startswith(player) else text[:1].upper() + text[1:]
    return Worded(text, lambda lang: _with_capitals(in_language(line, lang), player, in_language(it, lang)))


class Naming:
    def __init__(self, words: Words, sheet: Sheet) -> None:
        self.words, self.sheet, self.lang = words, sheet, words.lang

    def line(self, key: str, /, **values: object) -> str:
        """Each sentence gets a capital, even where it begins with a phrase such as "the 5" or "house 2"."""
        return _with_capitals(self.words(key, **values), str(values.get("player", "")), values.get("it", ""))

    @property
    def later(self) -> bool:
        return False

    @property
    def ideas_at_the_opening(self) -> int:
        return 2

    def thing(self, thing: Thing) -> str:
        name = thing.called(self.lang)
        if isinstance(thing, Viking):
            return name
        if isinstance(thing, Harbour):
            return self.words("gifts.name.harbour", name=name)
        return self.words("gifts.name.named", place=self.numbered(thing), name=name) if name else self.numbered(thing)

    def numbered(self, place: Place) -> str:
        return self.words(f"gifts.name.{place.kind}", n=place.number)

    def joker(self, joker: Joker) -> str:
        return joker.called(self.lang) if joker.own else self.words(f"gifts.joker.{joker.name}")

    def dice(self, dice: Sequence[int], article: str = "the") -> str:
        """One or two dice each get their article; more are easier to follow without."""
        if len(dice) > 2:
            return self.words.join(dice)
        if len(dice) == 2 and dice[0] == dice[1]:
            return self.words.item("gifts.name.pairs", dice[0] - 1)
        return self.words.join(self.words(f"gifts.name.{article}_die", die=die) for die in dice)

    def count(self, item: str, n: int) -> str:
        return self.words(f"gifts.count.{item}", n=n)

    def things(self, thanks: Iterable[str] = (), **counts: int) -> str:
        """Such as "2 cookies and 1 joy". Empty if there is nothing."""
        return self.words.join(self.count(item, n) for item, n in {**Counter(thanks), **counts}.items() if n)

    def reward(self, target: Viking | Place) -> str:
        if isinstance(target, Viking):
            return self.things(gift=target.gifts, slot=target.slots)
        return self.things(target.thanks, joy=target.joy)

    def listing(self, key: str, things: Iterable[Thing]) -> list[str]:
        """Sentences that each name a few things: the line `key`, then as many "Also" lines as it takes."""
        names = [self.thing(thing) for thing in things]
        size = 2 if self.words.manner == "child" else 4
        return [
            self.line("gifts.also" if at else key, things=self.words.join(names[at : at + size]))
            for at in range(0, len(names), size)
        ]


class Commentator(Naming):
    """For what is told unasked. At the usual detail it names a place once, and is briefer after the first round."""

    def __init__(self, words: Words, sheet: Sheet, round_now: Callable[[], int]) -> None:
        super().__init__(words, sheet)
        self._round_now = round_now
        self._named: set[int] = set()

    @property
    def later(self) -> bool:
        return self.words.manner == "plain" and self._round_now() > _ROUNDS_IN_FULL

    @property
    def ideas_at_the_opening(self) -> int:
        return 1 if self._round_now() > _ROUNDS_WITH_TWO_IDEAS else 2

    def line(self, key: str, /, **values: object) -> str:
        return super().line(key, later=self.later, **values)

    def thing(self, thing: Thing) -> str:
        if isinstance(thing, Place) and self.words.manner == "plain":
            if thing.number in self._named and thing.dice:
                return self.numbered(thing)
            self._named.add(thing.number)
        return super().thing(thing)
