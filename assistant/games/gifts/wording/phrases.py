"""Turns moves into choices: how each is named, how it can be said, and where a switch finds it."""

import functools
import itertools
from collections.abc import Iterable, Sequence
from dataclasses import replace

from assistant.dialogue import Choice
from assistant.games.gifts.rules.moves import Keep, Land, Move, Recruit, Visit
from assistant.games.gifts.rules.prospects import Prospect
from assistant.games.gifts.sheets import Harbour, Joker, JokerUse, Place, Sheet, Viking
from assistant.games.gifts.sheets.model import FACES
from assistant.games.gifts.wording.names import Naming, Thing
from assistant.words import Words

# A Viking or a joker stands for a command that names no die.
Attempt = Move | Viking | Joker
_SHORT_LIST = 5


class Phrasebook:
    def __init__(self, lang: str, sheet: Sheet) -> None:
        self.words, self.sheet = Words(lang), sheet
        self.naming = Naming(self.words, sheet)
        self._offered: dict[str, Choice[Move]] = {}

    def choices(self, moves: Sequence[Move]) -> tuple[Choice[Move], ...]:
        by_die = sum(isinstance(move, Recruit | Visit) for move in moves) > _SHORT_LIST
        return tuple(replace(self.choice(move), group=self._group(move, by_die)) for move in sorted(moves, key=_order))

    def choice(self, move: Move) -> Choice[Move]:
        """It also answers to the words that leave the die out; if several moves do, the host asks which."""
        if move.command not in self._offered:
            exact = self._exact(move)
            self._offered[move.command] = replace(exact, phrases=exact.phrases + self._without_die(move))
        return self._offered[move.command]

    def together(self, prospect: Prospect) -> Choice[None]:
        """Several dice on one target: named in any order, as "both" or "the fours", or by what they finish."""
        target, dice = prospect.target, prospect.fitting
        named = [
            self.words.join(form.format(die=die) for die in order)
            for form in self.words.data("gifts_phrases.together.dice")
            for order in dict.fromkeys(itertools.permutations(dice))
        ]
        if len(dice) == 2:
            named += self._phrases("together.both")
        if len(set(dice)) == 1:
            named.append(self.words.data("gifts_phrases.told.plurals")[0][dice[0] - 1])
        key = f"together.{'viking' if isinstance(target, Viking) else 'place'}"
        phrases = self._phrases(key, dice=[self.naming.dice(dice), *named], it=self.ways_to_mean(target))
        nouns = self.ways_to_mean(target) if isinstance(target, Viking) else self.by_noun(target.number)
        if isinstance(target, Place):
            phrases += self._phrases("together.by_noun", dice=named, it=nouns)
        if not prospect.missing:
            phrases += self._phrases("together.finish", it=nouns)
        label = self.words("gifts_phrases.together.label", dice=self.naming.dice(dice), it=self.naming.thing(target))
        command = ", ".join(move.command for move in prospect.moves)
        return Choice(None, command, label, phrases, said_only=True, final=True)

    def ways_to_mean(self, thing: Thing) -> tuple[str, ...]:
        name = thing.called(self.words.lang)
        if isinstance(thing, Viking | Harbour):
            return (name, self.by_number(thing))
        by_name = self._phrases("place.by_name", name=name) if name else ()
        # Nobody remembers which numbers are roads, so "house 7" also means road 7.
        return (*self._phrases("place.by_number", n=thing.number), *by_name)

    def by_number(self, thing: Viking | Harbour) -> str:
        kind, all_of_them = (
            ("viking", self.sheet.vikings) if isinstance(thing, Viking) else ("harbour", self.sheet.harbours)
        )
        return self.words(f"gifts_phrases.numbered.{kind}", n=all_of_them.index(thing) + 1)

    @functools.cached_property
    def fallbacks(self) -> dict[str, str]:
        """For `Names`. Places are left out, since they are always spoken with their number."""
        things: tuple[Viking | Harbour, ...] = (*self.sheet.vikings, *self.sheet.harbours)
        own = {self.naming.joker(joker): self._joker_number(joker) for joker in self.sheet.jokers if joker.own}
        return {thing.called(self.words.lang): self.by_number(thing) for thing in things} | own

    @functools.cached_property
    def attempts(self) -> dict[str, Attempt]:
        """Every well-formed command on this sheet, legal or not."""
        sheet = self.sheet
        moves: list[Move] = [Recruit(viking, die) for viking in sheet.vikings for die in FACES]
        moves += [Land(harbour) for harbour in sheet.harbours]
        moves += [Visit(place.number, die) for place in sheet.places for die in (None, *FACES)]
        moves += [use for joker in sheet.jokers for use in _conceivable(joker)]
        found: dict[str, Attempt] = {f"recruit {viking.name}": viking for viking in sheet.vikings}
        found |= {f"joker {joker.name}": joker for joker in sheet.jokers}
        return found | {move.command: move for move in moves}

    @functools.cached_property
    def near_misses(self) -> tuple[Choice[Attempt | None], ...]:
        found: list[Choice[Attempt | None]] = [Choice(None, "roll", self.words("gifts_phrases.throw.label"))]
        for command, attempt in self.attempts.items():
            if isinstance(attempt, Viking):
                found.append(Choice(attempt, command, "", self._without_die(Recruit(attempt, 0))))
            elif isinstance(attempt, Joker):
                found.append(
                    Choice(attempt, command, "", self._phrases("joker.bare", joker=self.naming.joker(attempt)))
                )
            else:
                found.append(self._exact(attempt))
        return tuple(found)

    def _exact(self, move: Move) -> Choice[Move]:
        match move:
            case Recruit(viking, die):
                return self._made(move, "recruit", viking, die=die)
            case Visit(number, None):
                made = self._made(move, "visit_free", self.sheet.place(number))
                return replace(made, phrases=made.phrases + self.by_noun(number))
            case Visit(number, die):
                made, nouns = self._made(move, "visit", self.sheet.place(number), die=die), self.by_noun(number)
                return replace(made, phrases=made.phrases + self._phrases("visit.by_noun", it=nouns, die=die))
            case Land(harbour):
                return self._made(move, "land", harbour, number=self.sheet.harbours.index(harbour) + 1)
            case JokerUse():
                return self._joker(move)
            case Keep(kind):
                return self._made(move, f"keep_{kind}")
        return self._made(move, "done")

    def by_noun(self, number: int) -> tuple[str, ...]:
        """Ways to mean a place that cannot be taken for a die."""
        name = self.sheet.place(number).called(self.words.lang)
        return (*self._phrases("place.by_noun", n=number), *([name] if name else []))

    def _made(self, move: Move, key: str, thing: Thing | None = None, **values: object) -> Choice[Move]:
        shown = {"it": self.naming.thing(thing), "name": thing.called(self.words.lang)} if thing else {}
        meant = shown | {"it": self.ways_to_mean(thing)} if thing else {}
        label = self.words(f"gifts_phrases.{key}.label", **values, **shown)
        return Choice(move, move.command, label, self._phrases(f"{key}.phrases", **values, **meant), icon=_icon(move))

    def _joker(self, use: JokerUse) -> Choice[Move]:
        joker, low, high = use.joker, use.dice[0], use.dice[-1]
        key = f"joker.own_{len(use.dice)}" if joker.own else f"joker.{joker.name}"
        names = (self.naming.joker(joker), *([self._joker_number(joker)] if joker.own else []))
        label = self.words(f"gifts_phrases.{key}.label", joker=names[0], a=low, b=high, to=use.result)
        phrases = [
            phrase
            for a, b in dict.fromkeys([(low, high), (high, low)])
            for phrase in self._phrases(f"{key}.phrases", joker=names, a=a, b=b, to=use.result)
        ]
        if len(use.dice) == 1:
            phrases += self._phrases("joker.change", a=low, to=use.result)
        if key == "joker.nudge" and abs(use.result - low) == 1:
            phrases += self._phrases(f"{key}.{'up' if use.result > low else 'down'}", a=low)
        return Choice(use, use.command, label, tuple(phrases), icon=f"die-{use.result}")

    def _joker_number(self, joker: Joker) -> str:
        return self.words("gifts_phrases.numbered.joker", n=self.sheet.jokers.index(joker) + 1)

    def _without_die(self, move: Move) -> tuple[str, ...]:
        match move:
            case Recruit(viking, _):
                return self._phrases("recruit.without_die", it=self.ways_to_mean(viking))
            case Visit(number, die) if die:
                return self._exact(Visit(number)).phrases
        return ()

    def _group(self, move: Move, by_die: bool) -> tuple[str, ...]:
        heading = functools.partial(heading_of, self.words)
        match move:
            case Recruit(_, die) | Visit(_, die) if by_die:
                return heading("place"), heading("die", die=die) if die else heading("no_die")
            case Recruit() | Visit():
                return (heading("place"),)
            case Land():
                return (heading("harbours"),)
            case JokerUse(_, _, result):
                return heading("jokers"), heading("make", die=result)
        return ()

    def _phrases(self, key: str, **slots: object) -> tuple[str, ...]:
        return self.words.phrases(f"gifts_phrases.{key}", **slots)


def heading_of(words: Words, key: str, **values: object) -> str:
    return words(f"gifts_phrases.heading.{key}", **values)


def _icon(move: Move) -> str:
    match move:
        case Recruit(_, die) | Visit(_, die):
            return f"die-{die}" if die else "house"
        case Keep(kind):
            return kind
    return "ship" if isinstance(move, Land) else "tick"


def _order(move: Move) -> tuple[int, int]:
    """Jokers are sorted by the die that they make, which is how a player looks for one."""
    match move:
        case Recruit(_, die) | Visit(_, die):
            return 0, die or 0
        case JokerUse(_, _, result):
            return 2, result
    return (1 if isinstance(move, Land) else 3), 0


def _conceivable(joker: Joker) -> Iterable[JokerUse]:
    """What a player might try, also what this joker cannot do."""
    yield from (JokerUse(joker, dice, result) for dice, result in joker.changes)
    if not joker.own and joker.name == "add":
        yield from (JokerUse(joker, (a, b), a + b) for a in FACES for b in FACES if a <= b and a + b not in FACES)
    elif joker.own or joker.name == "nudge":
        sources = dict.fromkeys(dice for dice, _ in joker.changes)
        yield from (JokerUse(joker, dice, result) for dice in sources for result in FACES)


@functools.lru_cache(maxsize=4)
def phrasebook(lang: str, sheet: Sheet) -> Phrasebook:
    return Phrasebook(lang, sheet)
