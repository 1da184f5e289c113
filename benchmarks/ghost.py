"""Das kleine Gespenst by its rules alone: how long a night must be, and how close a matching ghost keeps a game.

A simulated player remembers the latest few cards, and sinks each ball with a fixed chance.
"""

import random
import statistics
from typing import NamedTuple

from assistant.games.ghost.computer import Skill, choose_door
from assistant.games.ghost.flow import deal
from assistant.games.ghost.rules.house import House
from assistant.games.ghost.rules.moves import Open, Sink
from assistant.games.ghost.rules.night import as_a_child, night_for
from assistant.games.ghost.rules.play import play, start

GAMES = 400


class Person(NamedTuple):
    memory: int
    aim: float

    def choose_door(self, state, chance):
        return choose_door(state.shown, self.memory, state.sought, state.closed_doors, chance)

    def rumble(self, balls, chance):
        return sum(chance.random() < self.aim for _ in range(balls))


# The aims are those of steering at random and by voice in `benchmarks hall`.
CHILD, ADULT = Person(3, 0.4), Person(7, 0.65)
FRIEND = Person(7, 0.55)  # the clever little ghost


def game(people, house, seed, night=None, played=None):
    """None among the people is the matching ghost. `played` gathers the first one's recalls, game by game."""
    chance, recalls, played = random.Random(seed), [], [] if played is None else played
    lately = [found for earlier in played[-3:] for found in earlier]
    played.append(recalls)
    goals = dict.fromkeys(map(str, range(len(people))), house.goal)
    state = play(start(goals, night, house.balls), deal(house.cards, chance))
    while state.phase != "over":
        hours = [hour for hour in state.past if hour.player == "0"]
        person = people[int(state.hour.player)] or Skill.like((sum(lately), len(lately)), recalls, hours)
        if state.phase == "rumble":
            state = play(state, Sink(person.rumble(state.hour.rumbled, chance), "virtual"))
            continue
        door = person.choose_door(state, chance)
        if state.hour.player == "0" and state.seen_behind:
            recalls.append(door == state.seen_behind)
        state = play(state, Open(door))
    return state


def nights_won(people, cards, games=GAMES):
    children = people.count(CHILD) + people.count(FRIEND) * as_a_child(FRIEND.memory)
    house, night = House(cards=cards, cooperative=True), night_for(cards, children / len(people))
    return statistics.mean(bool(game(people, house, seed, night).winners) for seed in range(games))


def wins_against(child, ghost, cards, games=GAMES):
    house, played = House(cards=cards), []
    return statistics.mean(game((child, ghost), house, seed, None, played).winners == ("0",) for seed in range(games))


def main():
    for cards in range(5, 14):
        print(f"{cards} doors: a child and an adult win {nights_won((CHILD, ADULT), cards):.0%} (target 67%)")
    others = {"a child alone": (CHILD,), "two children and an adult": (CHILD, CHILD, ADULT)}
    others["a child and the little ghost"] = (CHILD, FRIEND)
    for name, people in (others | {"a child and two adults": (CHILD, ADULT, ADULT)}).items():
        print(f"{name}: {nights_won(people, 5):.0%} with 5 doors, {nights_won(people, 13):.0%} with 13")
    for cards in (5, 9, 13):
        for child in (Person(1, 0.25), CHILD, ADULT):
            matched, gentle = (wins_against(child, ghost, cards, GAMES // 2) for ghost in (None, Person(3, 0.55)))
            print(f"{cards} doors, {child} wins {matched:.0%} against the matching ghost, {gentle:.0%} against gentle")


if __name__ == "__main__":
    main()
