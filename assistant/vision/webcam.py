"""Finds a webcam, keeps its newest frame, and opens it again when it was lost."""

import io
import logging
import os
import re
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
from cv2_enumerate_cameras import enumerate_cameras

from assistant.dialogue import Frame, Problem
from assistant.vision.pictures import Array, Image

WIDTH, HEIGHT = 1280, 720
RETRY_SECONDS = 0.5
_BACKEND = {"win32": cv2.CAP_MSMF, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
_INFRARED = re.compile(r"\b(IR|infrared)\b", re.IGNORECASE)  # in a name: for logging in by face, and with no colour
_MOTION_JPEG = cv2.VideoWriter.fourcc(*"MJPG")
# A name is cut at 31 characters, which leaves "Integrated I" of "Integrated IR Camera".
_NO_WEBCAM = re.compile(r"\bIR\b| I$|(?i:infrared|\b(p?isp\w*|rkisp\w*|ipu\d\w*|unicam|codec|dummy)\b)")
_OPTIONS = {
    "OPENCV_FFMPEG_LOGLEVEL": "-8",  # quiet
    "OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT": "3",
}


def configure_opencv() -> None:
    """Keeps OpenCV and FFmpeg from printing, since their lines would break JSON and be read out by a screen reader."""
    for name, value in _OPTIONS.items():
        os.environ.setdefault(name, value)
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


@dataclass(frozen=True)
class Webcam:
    index: int
    name: str | None  # None if the system does not list it
    backend: int = _BACKEND  # each counts its cameras for itself


def _listed(backend: int) -> list[Webcam]:
    try:
        return [Webcam(found.index, found.name, backend) for found in enumerate_cameras(backend)]
    except (OSError, ImportError):
        logging.getLogger(__name__).exception("The cameras could not be listed")
        return []


def _cameras() -> list[Webcam]:
    """The likeliest first. Linux lists infrared sensors and image processors too, and in no fixed order."""
    cameras = sorted(_listed(_BACKEND), key=lambda camera: camera.index)
    if sys.platform == "win32":  # only DirectShow knows virtual cameras, such as a phone's webcam app
        known = {camera.name for camera in cameras}
        cameras += [camera for camera in _listed(cv2.CAP_DSHOW) if camera.name not in known]
    return sorted(cameras, key=lambda camera: bool(_NO_WEBCAM.search(camera.name or "")))


def camera_names() -> list[str]:
    return list(dict.fromkeys(camera.name for camera in _cameras() if camera.name))


def find(source: str | None) -> Webcam:
    cameras = _cameras()
    if not source:
        return min(cameras, key=lambda camera: bool(_INFRARED.search(camera.name or "")), default=Webcam(0, None))
    if source.isdecimal() and len(source) <= 2:
        numbered = (camera for camera in cameras if (camera.index, camera.backend) == (int(source), _BACKEND))
        return next(numbered, Webcam(int(source), None))
    wanted = source.casefold()
    fitting = [camera for camera in cameras if wanted in (camera.name or "").casefold()]
    if fitting:
        return min(fitting, key=lambda camera: (camera.name or "").casefold() != wanted)
    names = camera_names()
    raise Problem("camera.unknown", name=source[:80], n=len(names), names=", ".join(names))


class Pace:
    """Picks at most `rate` frames a second, on average, from a stream whose times jitter."""

    def __init__(self, rate: float) -> None:
        self._gap = 1 / rate
        self._next = -np.inf

    def due(self, t: float) -> bool:
        if t < self._next - self._gap / 5:
            return False
        self._next = max(self._next, t - self._gap / 5) + self._gap
        return True


class Feed:
    """A thread drains the driver's buffer, whose frames would otherwise be stale."""

    def __init__(self, camera: Webcam, clock: Callable[[], float], pace: Pace, lost_after: float) -> None:
        configure_opencv()
        self._camera, self._clock, self._pace, self._lost_after = camera, clock, pace, lost_after
        # macOS can ask for permission only on the main thread, so the first opening happens here.
        capture = _open(camera)
        if capture is None:
            raise self._not_opened()
        self._changed = threading.Condition()
        self._waiting: Frame | None = None
        self._sample: Array | None = None
        self._closed = self._faulty = False
        self._hung: list[threading.Thread] = []
        self._fresh_at = self._delivered_at = self._alive_at = clock()
        self._start(capture)

    def take(self) -> Frame | None:
        """Waits for a frame that was not taken yet. None once it is closed."""
        with self._changed:
            self._changed.wait_for(lambda: self._waiting is not None or self._closed)
            frame, self._waiting = self._waiting, None
            return None if self._closed else frame

    def check(self) -> Problem | None:
        """What is wrong, if anything. A thread that hangs in the driver is given up for a new one."""
        now = self._clock()
        self._hung = [thread for thread in self._hung if thread.is_alive()]
        if now - self._alive_at > 3 * self._lost_after * 2 ** len(self._hung):  # ever more slowly, as none can be ended
            logging.getLogger(__name__).error("The camera's driver hangs")
            self._alive_at = now
            self._hung.append(self._thread)
            self._start(None)
        if now - self._fresh_at <= self._lost_after:
            return None
        if self._faulty:
            return Problem("camera.fault")
        trouble = "frozen" if now - self._delivered_at < self._lost_after / 2 else "lost"
        # macOS may not show a replugged camera to a program with no run loop, so there its return is not promised.
        return Problem(f"camera.mac.{trouble}" if sys.platform == "darwin" else f"camera.{trouble}")

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._thread.join(1.0)

    def _not_opened(self) -> Problem:
        if self._camera.name is not None and sys.platform == "darwin":  # the first try fails while macOS asks
            return Problem("camera.permission", name=self._camera.name)
        if self._camera.name is not None:
            return Problem("camera.busy", name=self._camera.name)
        names = camera_names()
        return Problem("camera.absent", index=self._camera.index, n=len(names), names=", ".join(names))

    def _start(self, capture: cv2.VideoCapture | None) -> None:
        self._thread = threading.Thread(target=self._run, args=(capture,), name="webcam", daemon=True)
        self._thread.start()

    def _wanted(self) -> bool:
        return not self._closed and threading.current_thread() is self._thread

    def _run(self, capture: cv2.VideoCapture | None) -> None:
        while True:
            try:
                if capture := capture or self._reopen():
                    try:
                        self._drain(capture)
                    finally:
                        capture.release()
            except Exception as error:  # `check` tells of it, unless the next try works at once
                logging.getLogger(__name__).exception("The camera's thread failed")
                self._faulty = not isinstance(error, cv2.error)  # some drivers raise that when the cable is pulled
            capture = None
            if self._wanted():
                self._alive_at = self._clock()
                time.sleep(RETRY_SECONDS)
            if not self._wanted():
                return

    def _reopen(self) -> cv2.VideoCapture | None:
        """A camera may come back under another index, and its old index may be another camera by now."""
        if self._camera.name is None:
            return _open(self._camera)
        same = [camera for camera in _cameras() if camera.name == self._camera.name]
        return _open(self._camera if self._camera in same else same[0]) if same else None

    def _drain(self, capture: cv2.VideoCapture) -> None:
        opened = self._clock()
        while capture.grab() and self._wanted():
            now = self._alive_at = self._delivered_at = self._clock()
            if now - max(opened, self._fresh_at) > 2 * self._lost_after:
                return
            if self._pace.due(now) and (image := _retrieve(capture)) is not None:
                self._offer(Frame(now, image))

    def _offer(self, frame: Frame) -> None:
        # A sensor's noise changes every frame, but an unplugged camera can repeat its last one for ever.
        sample = frame.image[::8, ::8].copy()
        if self._sample is not None and np.array_equal(sample, self._sample):
            return
        with self._changed:
            self._sample, self._waiting, self._fresh_at = sample, frame, frame.t
            self._faulty = False
            self._changed.notify_all()


def _open(camera: Webcam) -> cv2.VideoCapture | None:
    capture = cv2.VideoCapture(camera.index, camera.backend)
    try:
        if capture.isOpened():
            capture.set(cv2.CAP_PROP_FOURCC, _MOTION_JPEG)  # USB 2 is too slow for raw 720p
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, WIDTH)
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT)
            if _BACKEND == cv2.CAP_V4L2 and capture.get(cv2.CAP_PROP_FOURCC) == _MOTION_JPEG:
                capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)  # see `_retrieve`
            if any(capture.grab() for _ in range(2)):  # a busy camera opens, but gives no frame
                return capture
    except cv2.error:
        logging.getLogger(__name__).exception("The camera could not be opened")
    capture.release()
    return None


def _retrieve(capture: cv2.VideoCapture) -> Image | None:
    retrieved, data = capture.retrieve()
    if not retrieved:
        return None
    if data.ndim < 3:
        # Many webcams pad their JPEGs. OpenCV's decoder then prints a warning for each frame, and Pillow does not.
        import PIL.Image  # only Linux hands over JPEGs

        try:
            picture = PIL.Image.open(io.BytesIO(data.tobytes()), formats=("JPEG",)).convert("RGB")
        except OSError:
            return None
        data = cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGB2BGR)
    if (scale := WIDTH / max(data.shape[:2])) < 1:
        data = cv2.resize(data, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return np.asarray(data, np.uint8)
