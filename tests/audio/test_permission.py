"""The real microphone process, with a stand-in for macOS's AVFoundation."""

import contextlib

import pytest

from assistant.audio.devices import kept_stream as line
from assistant.audio.processes.child import Child
from assistant.dialogue import Problem

MAC = """
import sys, threading, types
from assistant.audio.devices import capturing
from assistant.audio.devices import permission
from assistant.audio.devices import portaudio
from assistant.problem import Problem

class AVCaptureDevice:
    status = {before}

    @classmethod
    def authorizationStatusForMediaType_(cls, kind):
        return cls.status

    @classmethod
    def requestAccessForMediaType_completionHandler_(cls, kind, handler):
        def answer():
            cls.status = {after}
            handler(cls.status == 3)
        if {after}:
            threading.Timer(3, answer).start()

sys.modules["AVFoundation"] = types.SimpleNamespace(
    AVCaptureDevice=AVCaptureDevice, AVMediaTypeAudio="soun",
    AVAuthorizationStatusNotDetermined=0, AVAuthorizationStatusAuthorized=3,
)

def open_stream(*_):
    raise Problem("opened")

capturing.sys, capturing.open_stream = types.SimpleNamespace(platform="darwin"), open_stream
permission.PATIENCE = 60 if {after} else 0.3
portaudio.serve(capturing.capture)
"""
OPEN, DENIED, ALLOWED = 0, 2, 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("before", "after", "outcome"),
    [
        (ALLOWED, ALLOWED, "opened"),
        (DENIED, DENIED, "audio.microphone.denied"),
        (OPEN, ALLOWED, "opened"),
        (OPEN, OPEN, "audio.microphone.denied"),
    ],
)
def test_the_systems_question_is_waited_for_and_a_refusal_is_named(tmp_path, monkeypatch, before, after, outcome):
    (tmp_path / "mac.py").write_text(MAC.format(before=before, after=after))
    monkeypatch.syspath_prepend(tmp_path)
    with contextlib.closing(Child("mac")) as child:
        child.send((None,))
        if before == OPEN:
            assert child.receive(60) is not None
            monkeypatch.setattr(line, "_OPENING", 2.0)  # less than the answer takes
        with pytest.raises(Problem) as refusal:
            line._answer(child, "microphone")
    assert refusal.value.key == outcome
