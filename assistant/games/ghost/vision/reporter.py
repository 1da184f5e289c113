"""`look`, for the box and the lid."""

from collections.abc import Callable

from assistant.dialogue import Frame
from assistant.games.ghost.vision import report
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.photo import PhotoReader
from assistant.games.ghost.vision.sighting import Sighting
from assistant.games.ghost.vision.track.tracker import Tracker
from assistant.vision.pictures import Image
from assistant.vision.reports import Report
from assistant.words import Words


class BoxReporter:
    def __init__(self, words: Words, calibration: Calibration) -> None:
        self._words, self._calibration, self._read_photo = words, calibration, PhotoReader(calibration)

    def photo(self, image: Image, scale: float) -> Report:
        return self._report(image, self._read_photo(image), scale)

    def video(self) -> Callable[[Frame], Report]:
        tracker = Tracker(self._calibration)
        return lambda frame: self._report(frame.image, tracker(frame))

    def _report(self, image: Image, sighting: Sighting, scale: float = 1) -> Report:
        seen = (self._words, self._calibration, sighting)
        return Report(report.as_json(*seen, scale), report.describe(*seen), lambda: report.draw(image, sighting))
