"""Marks what each word of a sentence is good for. The lists are in `form_understanding.toml`."""

import functools
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from assistant.games.base import Topic
from assistant.words import Words
from assistant.words.catalogue import spelled_out
from assistant.words.spelling import folded, lowered, number_words
from assistant.words.usage import Tokens, Usage, usage

# A kind of word is one letter, so that a frame around a name is a regular expression.
ME, THEY, WE, MY, IS, ARE, CALLED, KIN, TITLE, MISTER = "IHEMBACRTF"
AND, BREAK, WITH, PLAYS, STARTS, ONLY, NOT, NOBODY, RENAME, HEADS = "&,PVSONUZh"
YES, NO, HAVE, SKIP, AGAIN, GAME, WISH, NEED, NUMBER, COUNT = "ynvkaGXD#c"
NAME, UNKNOWN, SMALL, ERRAND = "KWse"
_LISTS = {
    **{"small": SMALL, "me": ME, "third_person": THEY, "we": WE, "my": MY, "is": IS, "are": ARE, "called": CALLED},
    **{
        "kin": KIN,
        "elders": KIN,
        "titles": TITLE,
        "misters": MISTER,
        "and": AND,
        "with": WITH,
        "plays": PLAYS,
        "starts": STARTS,
    },
    **{"only": ONLY, "not": NOT, "nobody": NOBODY, "rename": RENAME, "heads": HEADS, "yes": YES, "no": NO},
    **{"have": HAVE, "skip": SKIP, "again": AGAIN, "introductions": ME + IS},
}
_WORD = re.compile(r"[^\s,;:.!?()&+/\"“”„…—–]+|[,;:.!?()&+/…—–]")
_OLDEST, _LONGEST_CUE = 110, 7
# The values of a word that asks for some game, of "both", of the "here" in "Marcus here", of "alone" and of "what is".
INVITES, ALL, HERE, ALONE, ASKS = "invitations", "all", "here", "alone", "asks"
LONG_NUMBER, _ANY_LONG_NUMBER = re.compile(r"[0-9]{4,}"), "0000"  # the second stands for it in a cue

Meaning = tuple[str, object]
Cues = Mapping[Tokens, Meaning]


@dataclass(frozen=True)
class Mark:
    kind: str
    text: str  # as it was written
    value: object = None


def _words(use: Usage, text: str) -> Iterator[tuple[str, str]]:
    """Each in its usual form, and as it was written."""
    for written in _WORD.findall(text.replace("’", "'")):
        word = lowered(written)
        if word in use.contractions and (written.islower() or "'" in word):  # "Ed" and "Im" may be names
            yield from ((part, part) for part in use.contractions[word])
        elif word.endswith("'s") and word != "'s":
            yield from ((folded(word[:-2]), written[:-2]), (folded("'s"), "'s"))
        elif "-" in word and (not word.strip("-") or (folded(word).partition("-")[0],) in _numbers(use.lang)):
            yield from ((part, part) for part in folded(word).split("-") if part)
        else:
            yield _ANY_LONG_NUMBER if LONG_NUMBER.fullmatch(word) else folded(word), written


@functools.lru_cache(maxsize=1 << 13)
def _run(lang: str, phrase: str) -> Tokens:
    return tuple(word for word, _ in _words(usage(lang), phrase) if word not in _articles(lang))


def _runs(lang: str, phrases: Iterable[str], meaning: Meaning) -> dict[Tokens, Meaning]:
    return {run: meaning for phrase in phrases if (run := _run(lang, phrase))}


@functools.cache
def _articles(lang: str) -> Mapping[str, bool]:
    """With whether a name may follow, as in "die Mia"."""
    lists = Words(lang).data("form_understanding.form")
    return dict.fromkeys(lists["articles"], False) | dict.fromkeys(lists["articles_of_names"], True)


@functools.cache
def _numbers(lang: str) -> Cues:
    ways = ((n, way) for n in range(_OLDEST) for way in (str(n), folded(number_words(lang, n))))
    return {tuple(way.split()): (NUMBER, n) for n, way in ways}


@functools.cache
def _common(lang: str) -> Cues:
    use, lists = usage(lang), Words(lang).data("form_understanding.form")
    everyday = {*use.small_words, *(word for run in use.same.table for word in run)}
    everyday |= _listed(lang, "everyday")
    cues: dict[Tokens, Meaning] = {(word,): (SMALL, None) for word in everyday}
    cues |= {(folded(word),): (NAME, None) for word in lists["also_names"]}
    cues |= _numbers(lang)
    for n in range(2, 18):
        cues |= _runs(lang, (way.format(n=number_words(lang, n)) for way in _all(lists["aged"])), (NUMBER, n))
    for n, ways in enumerate(lists["counts"], 2):
        cues |= _runs(lang, spelled_out(ways), (COUNT, n))
    for name, kind in _LISTS.items():
        cues |= _runs(lang, _all(lists[name]), (kind, None))
    for value, kind in ((INVITES, SMALL), (ALL, WE), (HERE, SMALL), (ALONE, ONLY), (ASKS, SMALL)):
        cues |= _runs(lang, _all(lists[value]), (kind, value))
    return cues | {(mark,): (BREAK, None) for mark in ",;:.!?()…—–"} | {(mark,): (AND, None) for mark in "&+/"}


def _all(templates: Iterable[str]) -> list[str]:
    return [way for template in templates for way in spelled_out(template)]


def cues_for(
    words: Words,
    games: Mapping[str, Iterable[str]],
    errands: Mapping[str, Iterable[str]],
    wishes: Iterable[Topic],
    needs: Iterable[Topic],
) -> dict[Tokens, Meaning]:
    """A wish or a need has the value ((topic, answer), ...), since two games may share a cue."""
    cues: dict[Tokens, Meaning] = {}
    for errand, ways in errands.items():  # first, since "players" and "carry on" have a use of their own in the form
        cues |= _runs(words.lang, ways, (ERRAND, errand))
    cues |= _common(words.lang)
    for kind, topics in ((NEED, needs), (WISH, wishes)):
        found: dict[Tokens, list[tuple[Topic, str]]] = {}
        for topic in topics:
            for answer in topic.answers:
                for way in topic.cues(words, answer):
                    found.setdefault(_run(words.lang, way), []).append((topic, answer))
        cues |= {run: (kind, tuple(answers)) for run, answers in found.items() if run}
    for game, ways in games.items():
        cues |= _runs(words.lang, ways, (GAME, game))
    return cues


def marked(lang: str, cues: Cues, names: Iterable[str], text: str) -> list[Mark]:
    """The longest cue counts. A player's name counts before any cue of its length."""
    use, articles = usage(lang), _articles(lang)
    known = {run: (NAME, name) for name in names if (run := _run(lang, name))}
    words: list[tuple[str, str, bool]] = []
    may_be_name = True
    for word, written in _words(use, text):
        if word not in articles:
            words.append((word, written, may_be_name))
        may_be_name = may_be_name and articles[word] if word in articles else word not in _listed(lang, "places")
    marks, at = [], 0
    while at < len(words):
        runs = (tuple(word for word, _, _ in words[at : at + size]) for size in range(_LONGEST_CUE, 0, -1))
        run = next((run for run in runs if run in known or run in cues), (words[at][0],))
        plain = len(run), known.get(run) or cues.get(run) or (UNKNOWN, None)
        spread = _spread_need(lang, cues, [word for word, _, _ in words[at : at + _LONGEST_CUE]])
        size, (kind, value) = max((plain, *spread), key=lambda found: found[0])
        mark = Mark(kind, " ".join(written for _, written, _ in words[at : at + size]), value)
        if kind == NAME and value is None:  # "Will" may be a name, and "will" is none
            mark = replace(mark, kind=SMALL if mark.text.islower() else UNKNOWN)
        no_name = not words[at][2] or mark.text.isdecimal()
        kind = SMALL if mark.kind == UNKNOWN and no_name else mark.kind
        marks += [replace(mark, kind=one) for one in kind]
        at += size
    return marks


def _spread_need(lang: str, cues: Cues, words: list[str]) -> Iterator[tuple[int, Meaning]]:
    """A need's cue with words of emphasis inside it: "can not really see". Gives how many words it takes up."""
    kept = [at for at, word in enumerate(words) if not at or word not in _listed(lang, "emphasis")]
    for count, last in enumerate(kept, 1):
        if (meaning := cues.get(tuple(words[at] for at in kept[:count]))) and meaning[0] == NEED:
            yield last + 1, meaning


@functools.cache
def _listed(lang: str, name: str) -> frozenset[str]:
    return frozenset(map(folded, _all(Words(lang).data(f"form_understanding.form.{name}"))))


def is_elder(lang: str, word: str) -> bool:
    """Whether nobody who is called so can be a young child."""
    return any(folded(word) in _listed(lang, name) for name in ("elders", "titles", "misters"))


def kinds(marks: Iterable[Mark]) -> str:
    return "".join(mark.kind for mark in marks)
