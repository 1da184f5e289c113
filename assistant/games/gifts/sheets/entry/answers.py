"""The draft of a sheet is the answers that were given. These are the answers that a whole sheet stands for."""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from assistant.games.gifts.sheets.jokers import OUR_JOKERS, RULES
from assistant.games.gifts.sheets.model import Joker, Sheet

Data = dict[str, Any]
Answers = dict[str, str]  # by keys such as "place.7.dice", in the order given


@dataclass(frozen=True)
class Change:
    """A part that is asked anew. Undo goes back through its new answers, and then brings the old ones back."""

    before: Answers
    kept: int  # how many answers it left standing
    neighbours: dict[int, tuple[int, ...]] = field(default_factory=dict)  # that a changed place had


@dataclass(frozen=True)
class Draft:
    answers: Answers = field(default_factory=dict)
    changes: tuple[Change, ...] = ()
    replaces: str | None = None  # the name of the stored sheet that is being changed

    def answered(self, key: str, answer: str) -> "Draft":
        return dataclasses.replace(self, answers={k: v for k, v in self.answers.items() if k != key} | {key: answer})

    def reopened(self, prefix: str, data: Data) -> "Draft":
        """Without the answers whose keys begin so. A place loses its links too, whichever end named them."""
        kept = {key: text for key, text in self.answers.items() if not key.startswith(prefix)}
        former = {n: tuple(others) for n, others in neighbours(data).items() if prefix == f"place.{n}."}
        for changed in former:
            for place in data["place"]:
                if (n := place["number"]) != changed:
                    kept |= _links(f"place.{n}", (other for other in place["next_to"] if other != changed))
        return Draft(kept, (*self.changes, Change(self.answers, len(kept), former)), self.replaces)


def neighbours(data: Data) -> dict[int, list[int]]:
    """Of each place so far, whichever end named the link."""
    found = {place["number"]: set(place.get("next_to", ())) for place in data["place"]}
    for place in data["place"]:
        for other in found.keys() & place.get("next_to", ()):
            found[other].add(place["number"])
    return {number: sorted(others) for number, others in found.items()}


def answers_of(sheet: Sheet) -> Answers:
    """A file can hold more than the questions ask, and that is left out."""
    answers = {"sheet.1.name": sheet.name, "viking.count": str(len(sheet.vikings))}
    for n, one in enumerate(sheet.vikings, 1):
        answers |= _part(f"viking.{n}", name=one.name, dice=one.dice, gifts=one.gifts, slots=one.slots)
    answers["place.count"] = str(len(sheet.places))
    for n, place in enumerate(sheet.places, 1):
        answers |= _part(f"place.{n}", kind=place.kind, dice=place.dice)
        if place.kind == "house":
            answers |= _part(f"place.{n}", gifts=place.gifts, thanks=tuple(sorted(place.thanks)), joy=place.joy)
        answers |= _links(f"place.{n}", (other for other in place.next_to if other > n))
    answers["harbour.count"] = str(len(sheet.harbours))
    for n, harbour in enumerate(sheet.harbours, 1):
        answers |= _part(f"harbour.{n}", name=harbour.name) | _links(f"harbour.{n}", harbour.next_to)
    if sheet.jokers in ((), tuple(OUR_JOKERS.values())):
        return answers | _part("joker", which="ours" if sheet.jokers else "none")
    answers |= _part("joker", which="others", count=len(sheet.jokers))
    for n, joker in enumerate(sheet.jokers, 1):
        answers |= _joker(f"joker.{n}", joker)
    return answers


def _part(key: str, /, **values: object) -> Answers:
    def text(value: object) -> str:
        return " ".join(map(str, value)) or "none" if isinstance(value, tuple) else str(value)

    return {f"{key}.{name}": text(value) for name, value in values.items()}


def _links(key: str, others: Iterable[int]) -> Answers:
    return {f"{key}.link.{n}": str(answer) for n, answer in enumerate((*others, "done"), 1)}


def _joker(key: str, joker: Joker) -> Answers:
    if joker.name in RULES:
        return _part(key, rule=joker.name)
    answers = _part(key, rule="table", name=joker.name)
    for line, (dice, result) in enumerate(joker.changes, 1):
        answers |= _part(key, **{f"from.{line}": dice, f"to.{line}": result})
    return answers | {f"{key}.from.{len(joker.changes) + 1}": "done"}
