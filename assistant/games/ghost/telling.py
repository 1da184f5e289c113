"""How players tell a try: a verdict, a door and a picture, alone or together."""

import dataclasses
import functools
import re
from collections.abc import Iterable, Mapping, Sequence

from assistant.dialogue import Ask, Choice
from assistant.games.ghost import asks
from assistant.games.ghost.moves import Motif, Note
from assistant.games.ghost.rules import ALL_DOORS
from assistant.words import Words
from assistant.words.tokens import tokens

MAX_PICTURE = 40
_VERDICTS = ("right", "wrong")
_SOUGHT = "sought "
_COMMAND = re.compile(r"(right|wrong)? ?(?:door (\d+))? ?(?:picture (.+))?")


def _command(verdict: str | None, door: int | None, picture: str | None) -> str:
    return " ".join(filter(None, (verdict, door and f"door {door}", picture and f"picture {picture}")))  # type: ignore[arg-type]


def noted(command: str, so_far: Note, pictures: Mapping[str, Motif]) -> Note:
    """Adds what a command tells."""
    if command.startswith(_SOUGHT):
        return dataclasses.replace(so_far, sought=command.removeprefix(_SOUGHT))
    verdict, door, picture = _COMMAND.fullmatch(command).groups()  # type: ignore[union-attr]
    return Note(
        int(door) if door else so_far.door,
        pictures.get(picture, picture) if picture else so_far.motif,
        verdict == "right" if verdict else so_far.right,
        so_far.sought,
    )


def picture_name(text: str) -> str | None:
    """A typed name, if it can be spoken."""
    name = " ".join(text.split()).strip(".,:;!? ")
    return name if len(name) <= MAX_PICTURE and name.isprintable() and any(c.isalpha() for c in name) else None


@functools.lru_cache(maxsize=4096)
def _together(lang: str, verdict: str | None, door: int | None, picture: str | None) -> Choice:
    words = Words(lang)
    parts = {
        "verdict": verdict and words(f"ghost_phrases.{verdict}.label"),
        "door": door,
        "picture": picture and _with_and_without_article(words, picture),
    }
    given = {name: value for name, value in parts.items() if value}
    phrases = words.phrases(f"ghost_phrases.told.{'_'.join(given)}", **given)
    return Choice(_command(verdict, door, picture), phrases[0], phrases, listed=False, said_only=True)


def _sought(words: Words, picture: str) -> Choice:
    phrases = words.phrases("ghost_phrases.told.sought", picture=_with_and_without_article(words, picture))
    return Choice(_SOUGHT + picture, phrases[0], phrases, listed=False, said_only=True)


def _with_and_without_article(words: Words, name: str) -> tuple[str, ...]:
    article, _, noun = name.partition(" ")
    return (name, noun) if noun and article in words.data("language.fillers") else (name,)


def _read(words: Words, closed: Sequence[int], text: str) -> str | None:
    """A typed line such as "wrong, door 7, the lighthouse", whose picture is on no list."""
    lang, rest = words.lang, []
    for opening in words.phrases("ghost_phrases.told.sought", picture=""):
        if text.strip().lower().startswith(opening) and (name := picture_name(text.strip()[len(opening) :])):
            return _SOUGHT + name
    verdicts = {tokens(lang, words(f"ghost_phrases.{verdict}.label")): verdict for verdict in _VERDICTS}
    doors = {(str(door),): door for door in closed}
    said: list[tuple[str, ...]] = []
    for word in re.split(r"[\s,:;]+", text):
        said.append(meaning := tokens(lang, word))
        if meaning not in (*verdicts, *doors, tokens(lang, words("ghost_phrases.told.door_word"))):
            rest.append(word)
    told = [verdicts[meaning] for meaning in said if meaning in verdicts]
    numbers = [doors[meaning] for meaning in said if meaning in doors]
    picture = picture_name(" ".join(rest))
    negated = any((word,) in said for word in words.data("ghost_phrases.told.negations"))
    if len(told) != 1 or len(numbers) != 1 or not picture or negated or any(c.isdigit() for c in picture):
        return None
    return _command(told[0], numbers[0], picture)


def verdict_ask(
    words: Words, player: str, prompt: str, closed: Sequence[int], pictures: Iterable[str], extra: Sequence[Choice]
) -> Ask:
    lang, names = words.lang, (None, *pictures)
    doors = (dataclasses.replace(asks.door_choice(lang, door), listed=False, said_only=True) for door in closed)
    combined = (
        _together(lang, verdict, door, picture)
        for verdict in (None, *_VERDICTS)
        for door in (None, *closed)
        for picture in names
        if picture or (verdict and door)
    )
    on_the_clock = (_sought(words, name) for name in names if name)
    return Ask(
        "verdict",
        prompt,
        (*(asks.named(words, verdict) for verdict in _VERDICTS), *extra, *doors, *combined, *on_the_clock),
        player,
        near_misses=(*asks.near_doors(words, closed), *_on_open_doors(lang, closed, names), asks.named(words, "hint")),
        why_not=asks.why_not(words, closed),
        help=words("ghost.help.verdict"),
        reads=functools.partial(_read, words, closed),
    )


def _on_open_doors(lang: str, closed: Sequence[int], pictures: Sequence[str | None]) -> Iterable[Choice]:
    opened = [door for door in ALL_DOORS if door not in closed]
    return (_together(lang, verdict, door, name) for verdict in _VERDICTS for door in opened for name in pictures)


def picture_ask(words: Words, player: str, prompt: str, pictures: Iterable[str], extra: Sequence[Choice]) -> Ask:
    known = (
        Choice(_command(None, None, name), name, _together(words.lang, None, None, name).phrases) for name in pictures
    )
    return Ask("picture", prompt, (asks.named(words, "skip"), *known, *extra), player, free_text=True)
