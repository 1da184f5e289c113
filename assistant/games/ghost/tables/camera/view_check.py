"""A camera is aimed anew each evening. This says what is wrong with its view, until the view has been good once."""

import math
from collections import Counter
from dataclasses import replace

from assistant.dialogue import Dialogue, Frame, Say
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.sighting import Sighting, ViewFlaw
from assistant.vision.steady import Steady
from assistant.words import Words

SETTLED = 1.0  # seconds, so that nobody is corrected while they move something
_JUDGE_EVERY, _AGAIN_AFTER = 0.5, 15.0  # seconds
_MOST_TIMES = 3  # then the players have chosen to play on as it is


class ViewCheck:
    def __init__(self, words: Words, calibration: Calibration) -> None:
        self.good = False
        self._words, self._calibration = words, calibration
        self._flaw: ViewFlaw | None = None
        self._steady, self._told = Steady[ViewFlaw](), Counter[ViewFlaw]()
        self._judged_at = self._told_at = -math.inf

    @property
    def settled(self) -> bool:
        return self.good or bool(self._told)

    def judged(self, frame: Frame, sighting: Sighting) -> Sighting:
        """On the camera's thread."""
        if self.good:
            return sighting
        if abs(frame.t - self._judged_at) >= _JUDGE_EVERY:
            from assistant.games.ghost.vision.aim import flaw_of

            self._flaw, self._judged_at = flaw_of(self._calibration, sighting, frame.image), frame.t
        return replace(sighting, flaw=self._flaw)

    def follow(self, t: float, sighting: Sighting) -> Dialogue[None]:
        if self.good or sighting.colourless:  # which has its own message
            return
        self._steady.see(t, sighting.flaw)
        if sighting.flaw is None:
            self.good = not self._told or self._steady.seconds >= SETTLED
            if self.good and self._told:
                yield Say(self._words("ghost_setup.aim.good"))
        elif (flaw := self._steady.agreed(SETTLED)) and not sighting.stirring and self._is_due(t, flaw):
            self._told[flaw] += 1
            self._told_at = t
            thing = self._words(f"ghost_setup.aim.{flaw.thing}")
            yield Say(
                self._words(
                    f"ghost_setup.aim.{flaw.kind}",
                    thing=thing,
                    other=self._words(f"ghost_setup.aim.beside_{flaw.thing}"),
                )
            )

    def _is_due(self, t: float, flaw: ViewFlaw) -> bool:
        return not self._told[flaw] or (self._told[flaw] < _MOST_TIMES and t - self._told_at > _AGAIN_AFTER)
