"""How to answer speech in which nothing fits: a player must never meet silence, and table talk must not be nagged."""

import math
from collections import Counter, deque
from typing import Literal

from assistant.dialogue import Overheard

_CALM = 120.0  # seconds for which talk counts, and between two answers to it
_STRAYS_OF_TALK = 3  # sentences that did not seem meant for the game
_MISSES_FOR_A_LESSON = 3


class Misses:
    def __init__(self) -> None:
        self._answered_at = -math.inf
        self._strays = deque([-math.inf] * _STRAYS_OF_TALK, _STRAYS_OF_TALK)
        self._missed: Counter[str] = Counter()
        self._offered: set[str] = set()

    def note(self, speech: Overheard, now: float) -> None:
        if not speech.aimed:
            self._strays.extend([now] * (1 if speech.alone else _STRAYS_OF_TALK))

    def reply(self, speech: Overheard, now: float) -> Literal["help", "pardon", "sound"] | None:
        """Help grows with each miss, and so is only for a player who is trying."""
        if not speech.alone:
            return None
        talking = now - self._strays[0] < _CALM
        trying = speech.invited or (speech.aimed and not talking)
        if trying or now - self._answered_at >= _CALM:
            self._answered_at = now
            return "help" if trying else "pardon"
        return "sound" if speech.aimed or not talking else None

    def calls_for_a_lesson(self, player: str) -> bool:
        """Counts a miss on this player's turn. True once, when they have outnumbered what was understood."""
        self._missed[player] += 1
        if due := self._missed[player] >= _MISSES_FOR_A_LESSON and player not in self._offered:
            self._offered.add(player)
        return due

    def understood(self, player: str) -> None:
        self._missed[player] = max(self._missed[player] - 1, 0)
