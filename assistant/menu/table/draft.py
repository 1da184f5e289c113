"""All that is known of a table so far."""

from dataclasses import dataclass, field

from assistant.dialogue.needs import same_name
from assistant.games.base import COMPUTER

Answers = dict[str, str]  # by the key of a topic
CHILD = "menu.profile.child"


@dataclass(eq=False)
class Person:
    name: str = ""  # none yet for "me" or "my son"
    needs: Answers = field(default_factory=dict)
    role: str = ""  # "dad" in "her dad Karim"
    elder: bool = False  # "Grandma", or "my wife"
    speaks: bool = False  # the one who says "I"
    seated: bool = False  # plays for certain, even with no name

    @property
    def is_child(self) -> bool:
        return self.needs.get(CHILD) == "yes"


@dataclass
class Draft:
    game: str | None = None
    people: list[Person] = field(default_factory=list)
    wishes: Answers = field(default_factory=dict)
    digits: Answers = field(default_factory=dict)  # that were said in a wish, such as an island's code
    given: dict[str, object] = field(default_factory=dict)  # options from flags, or from the last game
    heads: int = 0  # as in "there are three of us"
    settled: set[str] = field(default_factory=set)  # the questions that need not be asked
    errand: str = ""  # a command of the first menu, which is wanted in place of a new game
    renaming: str = ""
    spelling: bool = False  # the next name is given letter by letter
    in_words: bool = False  # something was taken from a sentence, and may have been taken wrongly

    @property
    def named(self) -> list[Person]:
        return [person for person in self.people if person.name]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(person.name for person in self.named)

    @property
    def nameless(self) -> list[Person]:
        return [person for person in self.people if not person.name]

    @property
    def has_computer(self) -> bool:
        return self.wishes.get(COMPUTER, "none") != "none"

    @property
    def is_full(self) -> bool:
        return len(self.named) + self.has_computer >= self.heads

    @property
    def in_order(self) -> list[Person]:
        """Unless someone was told to begin, a child does."""
        return self.people if "order" in self.settled else sorted(self.people, key=lambda person: not person.is_child)

    def called(self, name: str) -> Person | None:
        return next((person for person in self.people if same_name(person.name, name)), None)

    def seat(self, name: str) -> Person:
        if not (person := self.called(name)):
            self.people.append(person := Person(name))
        return person

    def identify(self, somebody: Person, name: str) -> Person:
        """Gives them this name, or merges them with whoever has it."""
        person = self.called(name)
        if person is None or person is somebody:
            somebody.name = name
            return somebody
        person.needs |= somebody.needs
        person.speaks |= somebody.speaks
        person.role = person.role or somebody.role
        self.people.remove(somebody)
        return person

    def told_apart(self, somebody: Person, person: Person) -> bool:
        """ "He can't see, and Pia is six" speaks of two people, though only one name was made out."""
        came_first = self.people.index(somebody) < self.people.index(person)
        return came_first and bool(person.needs) and not (somebody.speaks or somebody.role)

    def could_be(self, somebody: Person) -> list[Person]:
        """Those whom "I" or "my son" may stand for."""
        others = [person for person in self.named if not person.speaks]
        adults = [person for person in others if not person.is_child]
        others = [person for person in others if not (somebody.is_child and person.elder)]
        return (adults if somebody.speaks else others) or self.named
