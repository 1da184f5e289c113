"""A whole first game from an empty home, by players who go only by what the narrator says."""

import itertools
import random
import re
from functools import partial

import pytest

from assistant.menu.main import menu
from tests.support.ghost import spoken
from tests.support.hosting import Driver
from tests.support.speech import VOICES, VoicePlayer, speak

MENU = partial(menu, tools={}, seed=4)
MOST_LINES = 400


class Players:
    """`replies` maps a pattern in the open question to what they say there: some ways in turn, or a function."""

    def __init__(self, driver, replies):
        self.driver, self.lines, self.missed = driver, [], 0
        self._replies = {key: way if callable(way) else itertools.cycle(way).__next__ for key, way in replies.items()}

    def listen(self, text):
        raise NotImplementedError

    def utter(self, line):
        return self.driver.send(line)

    def play_to_the_end(self):
        while not self.driver.of("end"):
            is_stuck = len(self.lines) > MOST_LINES or (len(self.lines) > 5 and len(set(self.lines[-5:])) == 1)
            assert not is_stuck, self.driver.said[-10:]
            question = self.driver.ask.prompt
            reply = next((way for pattern, way in self._replies.items() if re.search(pattern, question)), None)
            assert reply, f"nobody expected: {question}"
            self.lines.append(reply())
            events = self.utter(self.lines[-1])
            print(f"> {self.lines[-1]}\n  {spoken(events)}")
            self.missed += not spoken(events) or any(event["event"] == "refused" for event in events)
            self.listen(spoken(events))
        assert self.missed * 20 <= len(self.lines)


class MotherAndChild(Players):
    """Anna is blind and Mia is five. Their box has pictures of its own, for which Mia has words of her own."""

    RING = (
        "ein Uhu", "die Katze", "ein Wauwau", "der Mond", "eine Ritterburg", "die Kerze",
        "ein Drache", "der Schlüssel", "eine Rüstung", "die Maus", "ein Kessel", "die Spinne",
    )  # fmt: skip

    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self.cards = dict(enumerate(chance.sample([*self.RING, "die Truhe"], 13), 1))
        self.step, self.door, self.open, self.seen = -1, None, set(), set()
        self.tries, self.balls, self.player, self.sunk = [], {"Mia": 8, "Anna": 8}, "Mia", 0
        self._names = itertools.cycle(("{}", "da ist {}", "{}!", "ich glaub, {}", "Mia sagt, das ist {}", "oh, {}"))
        self._doors = itertools.cycle(("Tür {}", "das war die {}", "weiß ich nicht", "Nummer {}", "die {}"))
        replies = {
            "Für ein neues Spiel": ["Hallo, meine Tochter und ich möchten gern das kleine Gespenst spielen"],
            "Wer spielt mit": ["Sie heißt Mia, und ich bin die Anna"],
            "echte Schachtel": ["ja, die steht schon vor uns"],
            "kleines Kind, blind": ["Ja, Mia ist erst fünf, und ich kann nichts sehen"],
            "kennenlernen": ["nein, wir lassen uns überraschen"],
            "Sagt dann fertig": ["haben wir gemacht", "so, erledigt", "wir sind so weit"],
            "richtig verstanden": ["ja", "ja, genau", "stimmt"],
            "dasselbe Bild": lambda: "ja, das ist gleich" if self.right else "nein, das ist was anderes",
            "ist auf der Uhr|Bild kommt": self.turn_the_clock,
            "unter der Tür|darunter": self.open_a_door,
            "Welche Tür war es": lambda: next(self._doors).format(self.door),
            "los": ["los", "ja, sie hat den Deckel in der Hand", "kann losgehen"],
            "Wie viele Kugeln": self.count,
        }
        super().__init__(Driver(MENU, "de"), replies)

    @property
    def right(self):
        return self.cards[self.door] == self.RING[self.step % 12]

    def turn_the_clock(self):
        self.step += 1
        return next(self._names).format(self.RING[self.step % 12])

    def open_a_door(self):
        closed = [door for door in self.cards if door not in self.open]
        known = [door for door in closed if door in self.seen and self.cards[door] == self.RING[self.step % 12]]
        remembers = known and self.chance.random() < 0.8
        self.door = known[0] if remembers else self.chance.choice([d for d in closed if d not in self.seen] or closed)
        self.seen.add(self.door)
        self.tries.append((self.door, self.cards[self.door], self.right))
        self.found = len(self.open)
        self.open = self.open | {self.door} if self.right else set()
        return next(self._names).format(self.cards[self.door])

    def count(self):
        sunk = self.chance.randint(0, min(self.found, self.balls[self.player], 2))
        self.balls[self.player] -= sunk
        return self.chance.choice(
            (("leider keine", "gar keine"), ("eine ist drin", "nur eine"), ("sie hat zwei versenkt",))[sunk]
        )

    def listen(self, text):
        for name, left in re.findall(r"(\w+) hat noch (\d) Kugeln", text):
            assert self.balls[name] == int(left)
        self.player = next(iter(re.findall(r"(\w+), du polterst", text)), self.player)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_a_blind_mother_and_her_child_at_their_own_box_in_german(seed):
    family = MotherAndChild(seed)
    family.play_to_the_end()
    told = [(door["door"], door["motif"], door["right"]) for door in family.driver.of("door")]
    assert [one[1:] for one in told] == [one[1:] for one in family.tries]
    assert all(said[0] in (None, real[0]) for said, real in zip(told, family.tries, strict=True))
    [winner] = family.driver.of("end")[0]["winners"]
    assert family.balls[winner] == 0 or len(family.open) == 6
    assert "Tür 1 liegt dort" not in spoken(family.utter("ja, noch mal"))
    assert "Die Uhr übernehme ich" in spoken(family.driver.send("Uhr übernehmen", "ja"))


class BlindAdult(Players):
    """Remembers each card that the narrator names, and holds it to that."""

    DOORS = ("door {}", "let's try number {}", "I think it's behind {}", "{}, please", "open door {} for me")
    ASIDES = ("what are we looking for?", "how many balls do I have?", "who's winning?", "how much time is left?")

    def __init__(self, driver, **more):
        self.cards, self.open, self.sought, self.turns = {}, set(), None, itertools.count(1)
        self._doors, self._asides = itertools.cycle(self.DOORS), itertools.cycle(self.ASIDES)
        replies = {
            "For a new game": ["Good evening, I'd like to try the memory game against you"],
            "Who is playing": ["It's just me, my name is Daniel"],
            "real box": ["no, I haven't got it"],
            "young child, blind": ["yes, I can't see at all"],
            "Which door": self.pick,
            "Say go": ["go", "okay, I'm ready"],
        }
        super().__init__(driver, more | {key: way for key, way in replies.items() if key not in more})

    def pick(self):
        if next(self.turns) % 7 == 0:
            return next(self._asides)
        closed = [door for door in range(1, 14) if door not in self.open]
        return next(self._doors).format(min(closed, key=lambda d: (self.cards.get(d) != self.sought, d in self.cards)))

    def listen(self, text):
        for sought, door, card, verdict in re.findall(r"clock shows (the \w+)|Door (\d+): (the \w+)\. ([^.!]+)", text):
            self.sought = sought or self.sought
            if door:
                assert self.cards.setdefault(int(door), card) == card
                assert (card == self.sought) == bool(re.search("Right|[Ff]ound it", verdict))
                self.open = self.open | {int(door)} if card == self.sought else set()


@pytest.mark.slow
def test_a_blind_adult_against_the_computer():
    daniel = BlindAdult(Driver(MENU))
    daniel.play_to_the_end()
    [table] = daniel.driver.of("table")
    assert table["players"] == [{"name": "Daniel", "child": False, "blind": True}] and table["computer"]


class VoiceAlone(BlindAdult):
    """In a synthetic voice. Like a person, he answers a question back, and says it again if nothing happens."""

    DOORS = ("door {}", "open door {}", "door number {} please")
    ASIDES = ("what are we looking for", "how many balls do I have")

    def __init__(self):
        opening = {
            r"^Door \d+( or door \d+)?\?": self.answer_back,
            "Is that right": ["yes, that's right"],
            "once more": lambda: self.lines[-1],
            "For a new game": ["the ghost game"],
            "Who is playing": ["my name is Daniel, against the computer", "my name is Daniel", "Fox"],
            "Who else|say start": ["that is everyone"],
            "real box": ["no, I don't have it"],
            "young child, blind": ["I am blind"],
            r"^[\w' ]+\?$(?<!door\?)": ["yes"],
        }
        super().__init__(VoicePlayer(MENU), **opening)

    def answer_back(self):
        wanted = re.search(r"\d+", next(line for line in reversed(self.lines) if re.search(r"\d", line)))[0]
        named = re.findall(r"\d+", self.driver.ask.prompt)
        return "no" if wanted not in named else "yes" if len(named) == 1 else f"door {wanted}"

    def utter(self, line):
        return self.driver.utter(1.3, speak(line, VOICES[self.missed % len(VOICES)]), 1.5)


@pytest.mark.slow
def test_by_voice_alone():
    daniel = VoiceAlone()
    daniel.play_to_the_end()
    [table] = daniel.driver.of("table")
    assert [player["blind"] for player in table["players"]] == [True] and table["computer"]
