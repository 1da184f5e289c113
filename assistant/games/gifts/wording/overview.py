"""An island in a sentence or two, worked out from its sheet."""

import functools
from collections import Counter

from assistant.dialogue import sentences
from assistant.games.gifts.rules.scoring import Tally
from assistant.games.gifts.sheets import Harbour, Sheet
from assistant.games.gifts.wording.names import Naming

_FAR = 3  # places to cross before one that lies inland
_MOST_HARBOURS = 6  # with more, there is nothing short to say


@functools.lru_cache(maxsize=4)
def regions(sheet: Sheet) -> dict[str, Harbour | None]:
    """For each kind that lies together, the harbour that is nearest to most of it, or None for inland."""
    if not 1 < len(sheet.harbours) <= _MOST_HARBOURS:
        return {}
    steps = {harbour: _steps_from(sheet, harbour) for harbour in sheet.harbours}
    found: dict[str, Harbour | None] = {}
    for item in Tally._fields:
        lies, in_all = Counter[Harbour | None](), sum(place.gives(item) for place in sheet.places)
        for place in sheet.places:
            away = {harbour: far[place.number] for harbour, far in steps.items() if place.number in far}
            nearest = [harbour for harbour in away if away[harbour] == min(away.values())]
            if away[nearest[0]] >= _FAR or len(nearest) == 1:
                lies[None if away[nearest[0]] >= _FAR else nearest[0]] += place.gives(item)
        (where, most), (_, second), *_ = [*lies.most_common(), (None, 0), (None, 0)]
        if 2 * most >= in_all and most > second:
            found[item] = where
    return found


def _steps_from(sheet: Sheet, harbour: Harbour) -> dict[int, int]:
    """How many places lie between the harbour and each that it leads to."""
    steps, border = dict.fromkeys(harbour.next_to, 0), list(harbour.next_to)
    for number in border:
        new = [other for other in sheet.place(number).next_to if other not in steps]
        steps |= dict.fromkeys(new, steps[number] + 1)
        border += new
    return steps


def overview(say: Naming) -> str:
    """Empty where nothing lies together."""
    if say.words.manner == "child":
        return sentences(*(where_it_lies(say, item) for item in regions(say.sheet)))
    parts = [_part(say, item, first=not at) for at, item in enumerate(regions(say.sheet))]
    return say.line("gifts.overview.all", parts=say.words.join(parts)) if parts else ""


def where_it_lies(say: Naming, item: str) -> str:
    return say.line("gifts.overview.all", parts=_part(say, item, first=True)) if item in regions(say.sheet) else ""


def _part(say: Naming, item: str, first: bool) -> str:
    words, harbour = say.words, regions(say.sheet)[item]
    name = harbour and (say.thing(harbour) if first else harbour.called(say.lang))
    where = words("gifts.overview.near" if harbour else "gifts.overview.inland", name=name)
    if first:
        return words(f"gifts.overview.most.{item}", where=where)
    return words("gifts.overview.next", kind=words(f"gifts.overview.kind.{item}"), where=where)


def harbour_choice(say: Naming, with_kinds: bool) -> str:
    def named(harbour: Harbour) -> str:
        kinds = [say.words(f"gifts.overview.kind.{item}") for item, at in regions(say.sheet).items() if at == harbour]
        name = harbour.called(say.lang)
        return say.words("gifts.overview.for", name=name, kind=say.words.join(kinds)) if kinds and with_kinds else name

    return say.line("gifts.outlook.harbour", names=say.words.join(map(named, say.sheet.harbours), "or"))
