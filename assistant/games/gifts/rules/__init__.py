"""The rules, with no device, clock, language or chance."""

ROUNDS = 10
DICE = 4
MAX_PLAYERS = 6
STRENGTHS = ("gentle", "middling", "strong")  # of the computer
