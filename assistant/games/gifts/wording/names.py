"""Puts the things on a sheet into words."""

import functools
from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence

from assistant.dialogue import Worded, in_language
from assistant.games.gifts.sheets import Harbour, Joker, Place, Sheet, Viking
from assistant.games.gifts.sheets.generator import article_and_name
from assistant.words import Words

Thing = Viking | Harbour | Place
_ROUNDS_IN_FULL, _ROUNDS_WITH_TWO_IDEAS = 1, 5


def _with_capitals(line: str, player: str, it: object) -> str:
    text = line
    for stop in ".!":
        text = text.replace(f"{stop} {it}", f"{stop} {str(it)[:1].upper()}{str(it)[1:]}")
    text = text if player and text.startswith(player) else text[:1].upper() + text[1:]
    return Worded(text, lambda lang: _with_capitals(in_language(line, lang), player, in_language(it, lang)))


class _Noun(Worded):
    """A line may want it as `{it:object}`, as `{it:to}` with that preposition, or `{it:bare}` of any article."""

    articles: Sequence[str]
    bare: str

    def __format__(self, form: str) -> str:
        return f"{dict(zip(('', 'object', 'to'), self.articles, strict=True)).get(form, '')} {self.bare}".lstrip()


def _noun(name: str, lang: str, by_name: bool) -> str:
    """Only names that the word files know get an article."""
    bare = str(in_language(name, lang))
    articles = (by_name and _articles(lang).get(bare)) or Words(lang).data("gifts_island.no_article")
    noun = _Noun(f"{articles[0]} {bare}".lstrip(), lambda other: _noun(name, other, by_name), lang)
    noun.articles, noun.bare = articles, bare
    return noun


@functools.cache
def _articles(lang: str) -> dict[str, Sequence[str]]:
    known = Words(lang).data("gifts_island")
    forms = {forms[0]: forms for forms in known["articles"]}
    entries = (article_and_name(entry) for group in known["places"].values() for entry in group)
    return {name: forms[article] for article, name in entries}


class Naming:
    def __init__(self, words: Words, sheet: Sheet, learned: Container[Thing] = ()) -> None:
        """A place is told with its number and its name, or by its name alone once that has been `learned`."""
        self.words, self.sheet, self.lang, self.learned = words, sheet, words.lang, learned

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
        by_name = self._goes_by_name(thing)
        return _noun(thing.called(self.lang) if by_name else self._in_full(thing), self.lang, by_name)

    def _goes_by_name(self, thing: Thing) -> bool:
        return (
            isinstance(thing, Place) and bool(thing.name) and thing in self.learned and self.words.manner != "detailed"
        )

    def _in_full(self, thing: Thing) -> str:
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
        names = [one.called(self.lang) if self._goes_by_name(one) else self._in_full(one) for one in things]
        size = 2 if self.words.manner == "child" else 4
        return [
            self.line("gifts.also" if at else key, things=self.words.join(names[at : at + size]))
            for at in range(0, len(names), size)
        ]


class Commentator(Naming):
    """For what is told unasked. It gives a named place's number only once, and is briefer after the first round."""

    def __init__(self, words: Words, sheet: Sheet, round_now: Callable[[], int]) -> None:
        self._round_now = round_now
        self._introduced: set[Thing] = set()
        super().__init__(words, sheet, self._introduced)

    @property
    def later(self) -> bool:
        return self.words.manner == "plain" and self._round_now() > _ROUNDS_IN_FULL

    @property
    def ideas_at_the_opening(self) -> int:
        return 1 if self._round_now() > _ROUNDS_WITH_TWO_IDEAS else 2

    def line(self, key: str, /, **values: object) -> str:
        return super().line(key, later=self.later, **values)

    def _goes_by_name(self, thing: Thing) -> bool:
        known = super()._goes_by_name(thing)
        self._introduced.add(thing)
        return known
