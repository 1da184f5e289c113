"""`look`, for the box and the lid."""

import functools
from collections.abc import Callable
from pathlib import Path

from assistant.dialogue import Frame
from assistant.games.ghost.vision import report
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.parts.marks import shows_printed_box
from assistant.games.ghost.vision.photo import PhotoReader
from assistant.games.ghost.vision.sighting import Sighting
from assistant.games.ghost.vision.track.tracker import Tracker
from assistant.vision.pictures import Image
from assistant.vision.reports import Report
from assistant.words import Words


class BoxReporter:
    """A picture, or a video's first, tells whether it is the printed box or the one that was set up."""

    def __init__(self, words: Words, home: Path) -> None:
        self._words = words
        self._box = functools.cache(lambda printed: (Calibration.of_printed if printed else Calibration.of)(home))
        self._photo_reader = functools.cache(PhotoReader)

    def photo(self, image: Image, scale: float) -> Report:
        box = self._box(shows_printed_box(image))
        return self._report(box, image, self._photo_reader(box)(image), scale)

    def video(self) -> Callable[[Frame], Report]:
        boxes: list[Calibration] = []
        tracker = functools.cache(Tracker)

        def report_of(frame: Frame) -> Report:
            if not boxes:
                boxes.append(self._box(shows_printed_box(frame.image)))
            return self._report(boxes[0], frame.image, tracker(boxes[0])(frame))

        return report_of

    def _report(self, box: Calibration, image: Image, sighting: Sighting, scale: float = 1) -> Report:
        seen = (self._words, box, sighting)
        return Report(report.as_json(*seen, scale), report.describe(*seen), lambda: report.draw(image, sighting))
