"""Virtual dice."""

import random

from assistant.games.gifts.rules import DICE, ROUNDS


def virtual_rolls(seed: int) -> list[list[int]]:
    chance = random.Random(seed)
    return [sorted(chance.choices(range(1, 7), k=DICE)) for _ in range(ROUNDS)]
