"""The computer players, each as `solo` takes one."""

import random

from assistant.games.gifts.computer.simple import gentle_turn, middling_turn
from assistant.games.gifts.computer.strong import strong_turn


def gentle(board, rounds_to_come):
    return gentle_turn(board, random.Random(f"{rounds_to_come} {board.dice} {board.finished}"))


def greedy(board, rounds_to_come):
    return middling_turn(board)


strong = strong_turn
