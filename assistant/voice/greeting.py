"""The first word. A small process of its own says it, while the program is still loading NumPy and the rest."""

import contextlib
import tempfile
import wave
from array import array
from collections.abc import Sequence
from pathlib import Path

from assistant.audio.child import Child
from assistant.audio.parent import Parent
from assistant.voice.rendering import PEAK, SCRATCH, SystemVoice

_PATIENCE = 2.5  # seconds
_AUDIBLE = 0.02  # of the peak
_LATENCY = 0.1  # seconds of sound that the device is handed ahead


class Greeting:
    def __init__(self, text: str, lang: str, accents: Sequence[str], speaker: str | None, rate: float, volume: float):
        self._child = Child(__name__)
        self._child.send((text, lang, accents, speaker, rate, volume))
        self._sounds = False

    def await_start(self) -> None:
        self._sounds = self._child.receive(_PATIENCE) == "sounds"

    def await_end(self) -> bool:
        """Whether it was said. Afterwards the speaker is free, which without a sound server only one can hold."""
        if self._sounds:
            self._child.receive(_PATIENCE)
        self.close()
        return self._sounds

    def close(self) -> None:
        self._child.close()


def _rendered(voice: SystemVoice, text: str, rate: float, volume: float) -> tuple[bytes, int]:
    with tempfile.TemporaryDirectory(prefix="tableghost-", dir=SCRATCH, ignore_cleanup_errors=True) as folder:
        voice.render(text, rate, path := str(Path(folder, "speech.wav")))
        with wave.open(path) as file:
            if (file.getnchannels(), file.getsampwidth()) != (1, 2):
                raise wave.Error
            samples, hertz = array("h", file.readframes(file.getnframes())), file.getframerate()
    peak = max(map(abs, samples))
    audible = [n for n, sample in enumerate(samples) if abs(sample) > _AUDIBLE * peak]
    gain = min(PEAK * volume, 1) * 32767 / peak
    return array("h", [int(sample * gain) for sample in samples[audible[0] : audible[-1]]]).tobytes(), hertz


def _greet(parent: Parent) -> None:
    text, lang, accents, speaker, rate, volume = parent.receive()
    import sounddevice

    device = None
    if speaker is not None:
        from assistant.audio.portaudio import find_device

        device = find_device("speaker", speaker)["index"]
    elif sounddevice.default.device[1] < 0:
        return
    sound, hertz = _rendered(SystemVoice(lang, accents), text, rate, volume)
    with sounddevice.RawOutputStream(hertz, device=device, channels=1, dtype="int16", latency=_LATENCY) as stream:
        parent.send("sounds")
        stream.write(sound + bytes(2 * round(_LATENCY * hertz)))
    parent.send("done")


if __name__ == "__main__":
    with contextlib.suppress(Exception):  # The narrator then greets, and finds out and tells what is wrong.
        _greet(Parent())
