"""Finds the players' names in a sentence. An unknown word is a name only where a name would stand."""

import re
from collections.abc import Iterator
from dataclasses import replace

from assistant.menu.table.cues import IS, KIN, MISTER, MY, NAME, SMALL, TITLE, UNKNOWN, Mark, kinds

# The letters are the kinds in `cues`. Each pattern is held against what comes before a word, or after it.
_CANDIDATES = re.compile(r"F,?W|[TF]*W+|[TF]")
_INTRODUCED = re.compile(r"(C[IH]?|IB|R,?|Z|Z.*Ks)$")  # "I'm Anna", "my son Leo"
_SUBJECT = re.compile(r"[sO]*S|V|,?H?B?[sON]*[D#]|[BA][sON]*[DR#]")  # "Mia starts", "Leo is only four"
_ITEM_BEFORE = re.compile(r"(^|[,&PBAVSONnyIh])s*$")
_ITEM_AFTER = re.compile(r"s*($|[,&PAVIHKWTGX]|[BN]s*$|B[sN]*[HK])")
_BESIDE_ANOTHER = re.compile(r"[IKWT],?[&,P]s*_|_s*,?[&,P]s*[IKWTFM]|P_")
_MOST_WORDS = 2


def with_names(marks: list[Mark], asked_for_names: bool) -> list[Mark]:
    """Each name becomes one mark, and any other unknown word a small one."""
    if any(mark.kind == UNKNOWN and not mark.text.islower() for mark in marks[1:]) or (
        not asked_for_names and not all(mark.text == mark.text.lower() for mark in marks[1:])
    ):  # whoever writes capitals gives a name one
        marks = [replace(one, kind=SMALL) if one.kind == UNKNOWN and one.text.islower() else one for one in marks]
    line, found, done = kinds(marks), [], 0
    for start, end in (candidate.span() for candidate in _CANDIDATES.finditer(line)):
        run, before, after = marks[start:end], line[:start], line[end:]
        found += marks[done:start]
        done = end
        if _is_a_parent(marks, start, end):
            continue
        if before.endswith(MY) and run[0].kind in (TITLE, MISTER) and kinds(run) != TITLE:  # "my mum Susan"
            found.append(replace(run[0], kind=KIN))
            run, before = run[1:], before + KIN
        introduced = bool(_INTRODUCED.search(before))
        listed = _ITEM_BEFORE.search(before.removesuffix(MY)) and _ITEM_AFTER.match(after)
        in_company = asked_for_names or _BESIDE_ANOTHER.search(f"{before[-4:]}_{after[:4]}")
        if run and kinds(run) != MISTER and (introduced or _SUBJECT.match(after) or (listed and in_company)):
            found += _names([mark for mark in run if mark.kind in (UNKNOWN, TITLE, MISTER)], introduced)
        else:
            found += [replace(mark, kind=SMALL) for mark in run]
    return [*found, *marks[done:]]


def _is_a_parent(marks: list[Mark], start: int, end: int) -> bool:
    """ "Mia's mum" and "Mias Mama" say who someone is, and not what they are called."""
    line = kinds(marks)
    before = [mark.text for mark in marks[max(start - 1, 0) : start]]
    is_owner = line[end : end + 1] == TITLE and marks[end - 1].text.endswith("s")
    is_owned = line[start] == TITLE and before == ["'s"] and line[:start].endswith((NAME + IS, UNKNOWN + IS))
    return is_owner or is_owned


def _names(run: list[Mark], introduced: bool) -> Iterator[Mark]:
    """ "Mary Ann" and "Grandpa Joe" are one name. Speech has no commas or capitals, so "tom lucy" are two."""
    written = [mark.text.title() if mark.text.islower() else mark.text for mark in run]
    belong_together = introduced or run[0].kind != UNKNOWN or not run[-1].text.islower()
    size = len(run) if belong_together and len(run) <= _MOST_WORDS + introduced else 1
    for at in range(0, len(run), size):
        name = " ".join(written[at : at + size])
        yield Mark(NAME, name, name)
