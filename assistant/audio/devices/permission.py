"""macOS's leave to use the microphone. Without it a stream opens all the same, and brings only zeros."""

import time
from collections.abc import Callable

from assistant.problem import Problem

PATIENCE = 120.0  # seconds for someone to find the system's question and answer it
_PAUSE = 0.25


def await_permission(still_asking: Callable[[], None]) -> None:
    import AVFoundation as av

    def status() -> int:
        return int(av.AVCaptureDevice.authorizationStatusForMediaType_(av.AVMediaTypeAudio))

    answers: list[bool] = []
    if status() == av.AVAuthorizationStatusNotDetermined:
        av.AVCaptureDevice.requestAccessForMediaType_completionHandler_(
            av.AVMediaTypeAudio, lambda granted: answers.append(granted)
        )
        end = time.monotonic() + PATIENCE
        while not answers and time.monotonic() < end:
            still_asking()
            time.sleep(_PAUSE)
    if not any(answers) and status() != av.AVAuthorizationStatusAuthorized:
        raise Problem("audio.microphone.denied")
