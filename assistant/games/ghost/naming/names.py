"""The names of the box in use. Each change is saved at once."""

from pathlib import Path

from assistant.games.ghost.stand_ins import bare
from assistant.games.ghost.vision.calibration import Calibration
from assistant.words import LANGUAGES, Words


class MotifNames:
    def __init__(self, home: Path) -> None:
        self._file, self.calibration = Calibration.path(home), Calibration.of(home)
        self._earlier: list[tuple[int, Calibration]] = []  # each changed motif, and how things stood before

    @property
    def missing(self) -> list[int]:
        box = self.calibration
        return [motif for motif in box.motifs if motif not in box.names and motif not in box.clips]

    def may_guess(self, motif: int, noun: str) -> bool:
        """A guess never replaces a name, nor repeats another card's in any language."""
        taken = {bare(name).casefold() for name in self.calibration.names.values()}
        spellings = {bare(Words(lang)(f"ghost_nouns.{noun}")).casefold() for lang in LANGUAGES}
        return motif in self.missing and not taken & spellings

    def give(self, motif: int, name: str) -> None:
        """An empty name takes the name away."""
        self._keep(motif, self.calibration.named(motif, name))

    def record(self, motif: int, clip: bytes) -> None:
        """The recording may correct a guess, which must then not live on in the captions."""
        box = self.calibration
        guessable = (name for lang in LANGUAGES for name in Words(lang).data("ghost_nouns").values())
        self._keep(motif, (box.named(motif, "") if box.names.get(motif) in guessable else box).recorded(motif, clip))

    def take_back(self) -> int | None:
        """Undoes the latest change, and gives its motif."""
        if not self._earlier:
            return None
        self._earlier[-1][1].save(self._file)
        motif, self.calibration = self._earlier.pop()
        return motif

    def _keep(self, motif: int, calibration: Calibration) -> None:
        calibration.save(self._file)
        self._earlier.append((motif, self.calibration))
        self.calibration = calibration
