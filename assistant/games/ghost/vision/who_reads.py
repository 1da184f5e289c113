"""Says which parts of a game the camera reads, and what the players tell instead."""

from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.layout import PARTS
from assistant.words import Words


def who_reads(words: Words, calibration: Calibration) -> str:
    read = words.join(words(f"ghost_vision.part.{part}.name") for part in calibration.parts)
    told = [part for part in PARTS if part not in calibration.parts and (part != "magnet" or calibration.doors)]
    return " ".join(
        [words("ghost_vision.part.read", parts=read), *(words(f"ghost_vision.part.{p}.told") for p in told)]
    )
