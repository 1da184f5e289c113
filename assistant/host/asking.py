"""Small questions that every dialogue needs."""

import unicodedata
from collections.abc import Iterable, Sequence

from assistant.dialogue import Ask, Choice, Chosen, Dialogue, Names, Problem, Say
from assistant.host.stage import Stage
from assistant.words import Words
from assistant.words.tokens import tokens
from assistant.words.vocabulary import Vocabulary

MAX_NAME = 30


def choice(words: Words, command: str, key: str, **values: object) -> Choice:
    """From a table in the word files with a `label` and, optionally, `phrases`."""
    phrases = words.phrases(f"{key}.phrases", **values) if "phrases" in words.data(key) else ()
    return Choice(command, words(f"{key}.label", **values), phrases)


def choose(expect: str, prompt: str, choices: Iterable[Choice], player: str | None = None) -> Dialogue[str]:
    answer = yield Ask(expect, prompt, tuple(choices), player)
    return str(answer.command)


def yes_no(words: Words, prompt: str, player: str | None = None) -> Ask:
    return Ask("yes-no", prompt, (choice(words, "yes", "host.yes"), choice(words, "no", "host.no")), player)


def confirm(words: Words, prompt: str, player: str | None = None) -> Dialogue[bool]:
    return bool((yield yes_no(words, prompt, player)) == Chosen("yes"))


def checked_name(name: str, taken: Iterable[str] = ()) -> str:
    name = " ".join(name.split())
    if len(name) > MAX_NAME:
        raise Problem("host.name_too_long", most=MAX_NAME)
    # Joiners (Cf) are part of some scripts and emoji; those that reorder text are not.
    if any(unicodedata.category(c) in ("Cc", "Cs") or unicodedata.bidirectional(c) in ("RLO", "LRO") for c in name):
        raise Problem("host.name_unprintable")
    if not any(c.isalnum() for c in name):
        raise Problem("host.name_empty")
    if name.casefold() in {other.casefold() for other in taken}:
        raise Problem("host.name_taken", name=name)
    return name


def checked_players(names: Iterable[str], most: int) -> tuple[str, ...]:
    players: list[str] = []
    for name in names:
        players.append(checked_name(name, players))
    if not 1 <= len(players) <= most:
        raise Problem("host.player_count", most=most, n=len(players))
    return tuple(players)


def name_choices(words: Words, names: Sequence[str], command: str = "player") -> Dialogue[tuple[Choice, ...]]:
    """Each name also has a number, since the recogniser may not know it."""
    numbered = {name: words("host.player_number", n=n) for n, name in enumerate(names, 1)}
    yield Names(numbered)
    return tuple(Choice(f"{command} {name}", name, (number,)) for name, number in numbered.items())


def ask_name(stage: Stage, prompt: str, taken: Sequence[str], extra: Sequence[Choice] = ()) -> Dialogue[str | Chosen]:
    """A known player, a nickname on offer, or any typed name. Gives back `Chosen` for one of `extra`."""
    words = stage.words
    in_use = {tokens(words.lang, name) for name in taken}
    known = [name for name in stage.home.players if tokens(words.lang, name) not in in_use]
    in_use |= {tokens(words.lang, name) for name in known}
    nicknames = [name for name in words.data("host.nicknames") if tokens(words.lang, name) not in in_use][:4]
    offered = yield from name_choices(words, [*known, *nicknames])
    hint = words("host.name_hint", names=words.join([*known[:4], *nicknames][: max(len(known[:4]), 4)], "or"))
    choices = (*extra, *offered) if taken else (*offered, *extra)  # the first one must move things on
    while True:
        answer = yield Ask("name", f"{prompt} {hint}", choices, free_text=True)
        if isinstance(answer, Chosen):
            return answer if any(answer.command == c.command for c in extra) else answer.command.partition(" ")[2]
        try:
            if Vocabulary(words.lang, yes_no(words, ""), ()).understand(answer.text):
                raise Problem("host.name_is_answer")
            return checked_name(answer.text, taken)
        except Problem as problem:
            yield Say(words.explain(problem))
