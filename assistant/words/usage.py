"""How people talk, from the files `understanding.toml` and each game's `<name>_understanding.toml`.

`docs/understanding.md` explains their lists.
"""

import functools
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from assistant.words.catalogue import spelled_out, word_files
from assistant.words.spelling import HIGHEST_NUMBER, folded, number_words

Tokens = tuple[str, ...]
NTH, PLURAL = "nth:", "all:"  # before a digit: "fifth" and "fives"


class Rewriting:
    """Replaces runs of words, the longest first."""

    def __init__(self, table: Mapping[Tokens, Tokens]) -> None:
        self.table = table
        self._longest: dict[str, int] = defaultdict(int)
        for run in table:
            self._longest[run[0]] = max(self._longest[run[0]], len(run))

    def __call__(self, words: Tokens) -> Tokens:
        found: list[str] = []
        at = 0
        while at < len(words):
            runs = (words[at : at + size] for size in range(self._longest.get(words[at], 0), 0, -1))
            run = next((run for run in runs if run in self.table), None)
            found += words[at : at + 1] if run is None else self.table[run]
            at += len(run) if run else 1
        return tuple(found)


@dataclass(frozen=True, eq=False)
class Usage:
    lang: str
    contractions: Mapping[str, Tokens]
    same: Rewriting
    fillers: frozenset[str]
    joiners: frozenset[str]
    padding: frozenset[str]  # with the neutral and the choosing words
    common_padding: frozenset[str]
    word_classes: Mapping[str, str]  # what `leftovers` puts a cost on
    answers: frozenset[str]
    subjects: frozenset[str]
    speaker: str  # "I"
    people: frozenset[str]  # others at the table: "everyone", "darling"
    reservations: frozenset[str]
    openers: frozenset[str]
    remarks: frozenset[str]
    negations: frozenset[str]
    corrections: frozenset[str]
    cancellations: frozenset[str]
    alternatives: frozenset[str]
    links: frozenset[str]
    hedges: frozenset[str]
    numbered: frozenset[str]
    multiples: Mapping[str, int]
    question_words: frozenset[str]
    questions: frozenset[Tokens]
    wonderings: frozenset[Tokens]
    reports: frozenset[str]
    hindsights: frozenset[str]
    misses: frozenset[str]
    shrugs: tuple[str, ...]  # "I don't know"
    farewells: tuple[str, ...]  # "see you tomorrow"
    fresh_starts: tuple[str, ...]  # "a new game"
    units: frozenset[str]  # "minutes"
    connectives: frozenset[str]  # "so", "because"
    here: Rewriting  # holds at this question only
    introductions: tuple[str, ...]  # as in "my name is"
    articles: frozenset[str]
    nominatives: Mapping[str, str]  # of the articles
    answers_here: tuple[str, ...]  # what `here` rewrites, as it is spoken
    second_thoughts: tuple[str, ...]  # the likeliest words after a slip, as they are spoken; the first is "no"
    leads: tuple[str, ...]  # sentences with a gap for a command, as they are spoken
    spoken_words: tuple[str, ...]  # every run of words above, as it is spoken

    @functools.cached_property
    def lead_ins(self) -> frozenset[str]:
        return self.openers | self.corrections

    @functools.cached_property
    def listed_words(self) -> frozenset[str]:
        return self.small_words.union(*self.same.table, *self.same.table.values())

    @functools.cached_property
    def small_words(self) -> frozenset[str]:
        """Those that name nothing."""
        lists = (self.fillers, self.padding, self.openers, self.remarks, self.negations, self.corrections)
        return self.people.union(*lists, self.cancellations, self.hedges, self.question_words, self.joiners)


@functools.cache
def _files(lang: str) -> list[dict[str, Any]]:
    return [tomllib.loads(file.read_text("utf-8")) for file in word_files(lang, "*understanding")]


def _runs(templates: Iterable[str]) -> list[str]:
    return [run for template in templates for run in spelled_out(template) if run]


def _folded(run: str) -> Tokens:
    return tuple(folded(run).split())


def _table(tables: Iterable[Mapping[str, list[str]]]) -> dict[Tokens, Tokens]:
    return {_folded(run): _folded(meaning) for one in tables for meaning, ways in one.items() for run in _runs(ways)}


@functools.cache
def _same(lang: str) -> Rewriting:
    table: dict[Tokens, Tokens] = {_folded(number_words(lang, n)): (str(n),) for n in range(HIGHEST_NUMBER + 1)}
    for data in _files(lang):
        for mark, key in ((NTH, "ordinals"), (PLURAL, "plurals")):
            table |= _table({f"{mark}{n}": [ways]} for n, ways in enumerate(data.get(key, ()), 1))
    return Rewriting(table | _table(data.get("same", {}) for data in _files(lang)))


@functools.cache
def usage(lang: str, expect: str = "") -> Usage:
    files = _files(lang)
    local = [data.get("at", {}).get(expect, {}) for data in files]

    def runs(key: str, sources: Iterable[Mapping[str, Any]] = (*files, *local)) -> list[str]:
        return [run for data in sources for run in _runs(data.get(key, ()))]

    kept = {folded(run) for run in runs("keeps")}

    def words(key: str, sources: Iterable[Mapping[str, Any]] = (*files, *local)) -> frozenset[str]:
        return frozenset(folded(run) for run in runs(key, sources)) - kept

    tables = [data.get("same", {}) for data in (*files, *local)]
    lists = ("fillers", "joiners", "openers", "remarks", "negations", "corrections", "cancellations", "people")
    harmless = ("padding", "neutral", "choosing")
    # A later list overrules an earlier one. A word about the question's own matter makes a sentence a choice.
    classes = (
        ("remark", words("remarks") | words("question_words") | words("alternatives")),
        ("person", words("people")),
        ("opener", words("openers")),
        ("padding", words("padding") | words("choosing")),
        ("choosing", (words("choosing", local) or words("choosing")) | words("padding", local)),
        ("neutral", words("neutral")),
        ("unsettling", words("unsettling")),
    )
    lists_and_more = (*lists, *harmless, "hedges", "alternatives", "question_words", "ordinals", "plurals")
    contractions = {short: _folded(long) for data in files for short, long in data.get("contractions", {}).items()}
    marks = [mark for pair in zip(runs("cancellations")[:3], runs("corrections")[:3], strict=False) for mark in pair]
    multiples = {folded(word): n for data in files for word, n in data.get("multiples", {}).items()}
    return Usage(
        lang=lang,
        contractions=contractions,
        same=_same(lang),
        padding=frozenset().union(*map(words, harmless)),
        common_padding=frozenset().union(*(words(key, files) for key in harmless)),
        word_classes={word: name for name, listed in classes for word in listed},
        multiples=multiples,
        speaker=runs("subjects")[0],
        questions=frozenset(map(_folded, (*runs("questions"), *runs("question_words")))),
        wonderings=frozenset(map(_folded, runs("wonderings"))),
        shrugs=tuple(runs("shrugs")),
        farewells=tuple(runs("farewells")),
        fresh_starts=tuple(runs("fresh_starts")),
        units=words("units"),
        connectives=words("connectives"),
        here=Rewriting(_table(data.get("same", {}) for data in local)),
        introductions=tuple(sorted(runs("introductions"), key=len, reverse=True)),
        articles=words("articles"),
        nominatives={said: plain for data in files for said, plain in data.get("nominatives", {}).items()},
        answers_here=tuple(
            run for data in local for ways in data.get("same", {}).values() for run in _runs(ways) if ":" not in run
        ),
        second_thoughts=(*marks, *(_runs(table[mark])[0] for mark in marks for table in tables if mark in table)),
        leads=tuple(runs("leads")),
        spoken_words=(
            *(run for key in (*lists_and_more, "questions", "wonderings") for run in runs(key)),
            *(run for table in tables for ways in table.values() for run in _runs(ways)),
            *contractions,
            *multiples,
        ),
        **{key: words(key) for key in (*lists, "hedges", "alternatives", "question_words")},
        **{
            key: words(key)
            for key in ("links", "numbered", "answers", "subjects", "reservations", "reports", "hindsights", "misses")
        },
    )
