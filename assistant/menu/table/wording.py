"""Says a table back."""

from collections.abc import Iterable, Iterator, Sequence

from assistant.games.base import Game, Topic
from assistant.menu.table.draft import Person
from assistant.menu.topics import profile_topics
from assistant.words import Words


def _needs(person: Person) -> Iterator[tuple[Topic, str]]:
    return ((topic, person.needs[topic.key]) for topic in profile_topics() if topic.key in person.needs)


def changes_for(person: Person) -> dict[str, object]:
    return {name: value for topic, answer in _needs(person) for name, value in topic.answers[answer].items()}


def needs_of(words: Words, person: Person, name: str = "") -> list[str]:
    """That an adult is no child goes without saying."""
    return list(filter(None, (topic.told(words, answer, name=name or person.name) for topic, answer in _needs(person))))


def who_is_it(words: Words, somebody: Person, names: Sequence[str]) -> str:
    needs = words.join(needs_of(words, somebody, words("menu.table.somebody")))
    return words(
        "menu.table.who_are_you" if somebody.speaks else "menu.table.who_is_it",
        needs=needs,
        names=words.join(names, "or"),
    )


def table(words: Words, game: Game, people: Sequence[Person], wishes: Iterable[tuple[Topic, str]]) -> str:
    variants = [told for topic, answer in wishes if (told := topic.told(words, answer))]
    players = words("menu.table.for_players", players=words.join(person.name for person in people))
    needs = words.join(told for person in people for told in needs_of(words, person))
    return "; ".join(filter(None, (", ".join((f"{words(f'{game.name}.menu.title')} {players}", *variants)), needs)))


def unmet(words: Words, wishes: Iterable[tuple[Topic, str]], met: Sequence[tuple[Topic, str]]) -> list[str]:
    """A cue such as "easier" makes a wish in each game, and one of them is enough."""
    heard = {cue for topic, answer in met for cue in topic.cues(words, answer)}
    return [
        words(f"{topic.key}.unmet")
        for topic, answer in wishes
        if "unmet" in words.data(topic.key) and topic.told(words, answer)
        if heard.isdisjoint(topic.cues(words, answer))
    ]
