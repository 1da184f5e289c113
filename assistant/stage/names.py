"""Players' names: which will do, and how one is given by keys, voice or spelling."""

import itertools
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from assistant.dialogue import Ask, Choice, Dialogue, Names, Problem, Say, Show, ask
from assistant.dialogue.meanings import Meant
from assistant.dialogue.needs import PICTURES, same_name
from assistant.stage import Stage
from assistant.stage.questions import choice, or_no_idea, yes_no
from assistant.stage.standing import vocabulary_for
from assistant.words import Words
from assistant.words.names import introduced, is_talk
from assistant.words.usage import usage

MAX_NAME = 30
_NICKNAMES_OFFERED = 4


@dataclass(frozen=True)
class _New:
    """A name that nobody has confirmed yet. An empty one is still to be spelled."""

    name: str


def checked_name(name: str, taken: Iterable[str] = ()) -> str:
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if len(name) > MAX_NAME:
        raise Problem("host.name_too_long", most=MAX_NAME)
    # Joiners (Cf) are part of some scripts and emoji; those that reorder text are not.
    if any(unicodedata.category(c) in ("Cc", "Cs") or unicodedata.bidirectional(c) in ("RLO", "LRO") for c in name):
        raise Problem("host.name_unprintable")
    if not any(c.isalnum() for c in name):
        raise Problem("host.name_empty")
    if any(same_name(name, other) for other in taken):
        raise Problem("host.name_taken", name=name)
    return name


def checked_players(names: Iterable[str], most: int) -> tuple[str, ...]:
    players: list[str] = []
    for name in names:
        players.append(checked_name(name, players))
    if not 1 <= len(players) <= most:
        raise Problem("host.player_count", most=most, n=len(players))
    return tuple(players)


def pictures_of(stage: Stage, names: Sequence[str]) -> dict[str, str]:
    """No two of these share one. Whoever has chosen none, or another's, gets one that is free."""
    named = [stage.home.profile_name(name) for name in names]
    own = {name: stage.picture(name) for name in (*stage.home.players, *named)}
    free = itertools.chain((picture for picture in reversed(PICTURES) if picture not in own.values()), PICTURES)
    usual = {name: picture or next(free, "") for name, picture in own.items()}
    given: dict[str, str] = {}
    for name, profile in zip(names, named, strict=True):
        spare = sorted(PICTURES, key=lambda one: (one in map(usual.get, named), one in usual.values()))
        given[name] = next((one for one in (usual[profile], *spare) if one and one not in given.values()), spare[0])
    return given


def keep_pictures(stage: Stage) -> None:
    """Before a profile goes, since the pictures that nobody chose depend on which are free."""
    pictures = pictures_of(stage, list(stage.home.players))
    stage.home.change_profiles({name: {"picture": one} for name, one in pictures.items() if not stage.picture(name)})


def with_pictures(stage: Stage, show: Show) -> Show:
    """A view that has `players`, each with a `name`, gains their `pictures`. The `computer` is the ghost."""
    if not isinstance(players := show.view.get("players"), list):
        return show
    people = pictures_of(stage, [player["name"] for player in players if not player.get("computer")])
    return replace(
        show, view={**show.view, "pictures": {one["name"]: people.get(one["name"], "ghost") for one in players}}
    )


def name_choice(words: Words, name: str, number: int) -> Choice[str]:
    """It also has a number, since the recogniser may not know the name. A player named Undo leaves undo alone."""
    is_command = isinstance(vocabulary_for(words.lang, None).understand(name), Meant)
    label = words("host.player_number", n=name) if is_command else name
    return Choice(name, f"player {name}", label, (words("host.player_number", n=number),))


def name_choices(words: Words, names: Sequence[str]) -> Dialogue[tuple[Choice[str], ...]]:
    choices = tuple(name_choice(words, name, n) for n, name in enumerate(names, 1))
    yield Names({one.value: one.phrases[0] for one in choices})
    return choices


def _free(names: Iterable[str], taken: Sequence[str]) -> list[str]:
    return [name for name in names if not any(same_name(name, other) for other in taken)]


def free_nicknames(stage: Stage, taken: Sequence[str]) -> list[str]:
    """Those that have no profile yet come first."""
    free = _free(stage.words.data("host.nicknames"), taken)
    return sorted(free, key=stage.has_profile)


def offered_names(stage: Stage, taken: Sequence[str]) -> Dialogue[list[Choice[str]]]:
    """The known players and a few animals, each with a picture."""
    known = _free(stage.home.players, taken)
    named = yield from name_choices(
        stage.words, [*known, *free_nicknames(stage, [*taken, *known])[:_NICKNAMES_OFFERED]]
    )
    pictures = pictures_of(stage, known)
    return [replace(one, icon=pictures.get(one.value) or stage.picture(one.value)) for one in named]


def ask_name(
    stage: Stage, prompt: str, taken: Sequence[str], way_out: Choice[None], spelling: bool = False
) -> Dialogue[str | None]:
    """A known player, a nickname on offer, or a new name once it is confirmed. None for `way_out`."""
    words, use = stage.words, usage(stage.words.lang)
    others = (way_out, choice(words, "done", "host.spelling.done"))
    commands = vocabulary_for(words.lang, Ask("name", "", others))

    def new(text: str) -> _New:
        name = introduced(use, text)
        if is_talk(use, name) or isinstance(commands.understand(name), Meant):
            raise Problem("host.name_is_answer")
        return _New(checked_name(name.title() if name.islower() else name, taken))

    way_out = or_no_idea(words, way_out)
    offered = yield from offered_names(stage, taken)
    hint = words("host.name_hint", names=words.join([one.label for one in offered[:_NICKNAMES_OFFERED]], "or"))
    spell = replace(choice(words, "spell", "host.spelling.offer").gives(_New("")), listed=False)
    choices = (way_out, *offered, spell) if taken else (*offered, way_out, spell)  # the first must move things on
    question = Ask[str | _New | None]("name", f"{prompt} {hint}", choices, reads=new, free_text=True, dictation=True)
    answer = spell.value if spelling else (yield from ask(question))
    while isinstance(answer, _New):
        name = answer.name or (yield from _spelled(words))
        try:
            check = yes_no(words, words("host.name_check", name=checked_name(name, taken)))
        except Problem as problem:
            yield Say(words.explain(problem))
        else:
            moves: tuple[Choice[bool | _New], ...] = (*check.moves, replace(spell, said_only=True))
            reply = yield from ask(Ask[bool | _New](check.expect, check.prompt, moves, reads=new, dictation=True))
            if reply is True:
                return name
            if isinstance(reply, _New):
                answer = reply
                continue
        answer = yield from ask(replace(question, prompt=words("host.name_again")))
    return answer


def _spelled(words: Words) -> Dialogue[str]:
    table: dict[str, list[str]] = words.data("host.spelling.letters")
    letters = [Choice(letter, f"letter {letter}", letter, tuple(ways)) for letter, ways in table.items()]
    done, back = choice(words, "done", "host.spelling.done"), choice(words, "back", "host.go_back").gives("")
    name = ""
    while len(name) < MAX_NAME:
        prompt = words("host.spelling.more", letters=", ".join(name)) if name else words("host.spelling.first")
        moves = (done, *letters, back) if name else (*letters, done)
        letter = yield from ask(Ask[str | None]("letter", prompt, moves, chain=True, help=words("host.spelling.help")))
        if letter is None:
            break
        name = name + letter if letter else name[:-1]
    return name.capitalize()
