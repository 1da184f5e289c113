"""Finds the players' names in a sentence. An unknown word is a name only where a name would stand."""

import re
from collections.abc import Iterator
from dataclasses import replace

from assistant.menu.table.cues import (
    BREAK,
    CALLED,
    GAME,
    INVITES,
    IS,
    KIN,
    ME,
    MISTER,
    MY,
    NAME,
    SMALL,
    TITLE,
    UNKNOWN,
    Mark,
    kinds,
)

# The letters are the kinds in `cues`. Each pattern is held against what comes before a word, or after it.
_CANDIDATES = re.compile(r"F,?W|[TF]*W+|[TF]")
_INTRODUCED = re.compile(r"(C[IH]?|IB|R,?|Z|Z.*Ks)$")  # "I'm Anna", "my son Leo"
_SUBJECT = re.compile(r"[sO]*S|B?s*V|B?[sON]*[D#]|[BA][sON]*[DR#]")  # "Mia starts", "Leo is only four"
_ITEM_BEFORE = re.compile(r"(^|[,&PBAVSONnyvIhEc#T])s*$")
_ITEM_AFTER = re.compile(r"s*($|[,&PAVIHKWTGXMa]|[BN]s*$|B[sN]*[HKIW]|B?O($|[,&PVX]))")
_BESIDE_ANOTHER = re.compile(r"[IKWT],?([&,P]s*M?|&[sH]?BM?)_|_s*,?([&,P]s*|&s*B)[IKWTFM]|P_")
# What is said about someone in passing: "Lena, five, and Mum", "Joe, who can't see, and Pia".
_ASIDE = re.compile(r"(?<=[KWT_])(s?,?[HBsON]*[#D][sB]*|,H[BsN]+)(?=[,&]|$)")
_TAKEN_UP = re.compile(r"s?,?HB?[sON]*[D#]|,B?[sON]*[D#]")  # "it's Pia, she's six"
_IN_A_PREDICATE = re.compile(r"[BA][sONE]*$")  # "ich bin von Geburt an blind"
_DESCRIBES = re.compile(r"[BA][sONE]*_s*[D#]")  # "I'm registered blind"
_REREAD = (
    ("(H)[RT]", MY),  # "her dad" is like "my dad"
    ("BM[sD#]*(T),?[WK]", KIN),  # "I'm her mum, Ruth"
    ("M[sD#]*(T),[WK],?$", KIN),  # "and her dad, John"
    ("(R)R", SMALL),  # "die kleine Schwester"
    ("M[sD#]*(W)(?!W)", SMALL),  # "meine Zwillinge"
    ("M[sD#]*(W)W", KIN),  # "mein Patenkind Leo"
    ("(?:^|,)s*(W)A", SMALL),  # "Mitspieler sind"
)
_MOST_WORDS = 2


def with_names(marks: list[Mark], asked_for_names: bool) -> list[Mark]:
    """Each name becomes one mark, and any other unknown word a small one."""
    marks = _in_context(_by_capitals(marks, asked_for_names))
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
        describes = all(mark.text.islower() for mark in run) and _DESCRIBES.search(f"{before}_{after}")
        introduced = bool(_INTRODUCED.search(before))
        titled = kinds(run) in (TITLE + UNKNOWN, MISTER + UNKNOWN) and run[1].text.istitle()  # "Grandpa Joe"
        listed = _ITEM_BEFORE.search(before.removesuffix(MY)) and _ITEM_AFTER.match(after)
        in_company = asked_for_names or _BESIDE_ANOTHER.search(_ASIDE.sub("", f"{before}_{after}"))
        is_subject = _TAKEN_UP.match(after) or (_SUBJECT.match(after) and not _IN_A_PREDICATE.search(before))
        placed = introduced or titled or is_subject or (listed and in_company)
        if run and kinds(run) != MISTER and not describes and placed:
            found += _names([mark for mark in run if mark.kind in (UNKNOWN, TITLE, MISTER)], introduced)
        else:
            found += [replace(mark, kind=SMALL) for mark in run]
    return [*found, *marks[done:]]


def _by_capitals(marks: list[Mark], asked_for_names: bool) -> list[Mark]:
    """Whoever writes capitals gives a name one. Without any, a name needs a sentence that sets a table."""
    line = kinds(marks)
    capitals = any(one.kind not in (ME, BREAK) and one.text != one.text.lower() for one in marks[1:])
    capitals |= line.startswith(NAME) and not marks[0].text.islower() and not asked_for_names
    sets_a_table = GAME in line or CALLED in line or any(one.value == INVITES for one in marks)
    if capitals or not (asked_for_names or sets_a_table):
        return [replace(one, kind=SMALL) if one.kind == UNKNOWN and one.text.islower() else one for one in marks]
    return marks


def _in_context(marks: list[Mark]) -> list[Mark]:
    for pattern, kind in _REREAD:
        found = {one.start(1) for one in re.finditer(pattern, kinds(marks))}
        marks = [replace(mark, kind=kind) if at in found else mark for at, mark in enumerate(marks)]
    return marks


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
