"""The child process that turns a sentence into a sound file."""

import gc
import os
import threading
import wave
from collections.abc import Callable, Sequence
from pathlib import Path

from assistant.audio.processes.parent import Parent, crash
from assistant.voice.system_voices import best_voice, sapi_voice, sapi_words_a_minute

WORDS_A_MINUTE = 170
PEAK = 0.6  # to which all speech is brought
SCRATCH = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None  # in memory, so a full disk does not silence the voice


class SystemVoice:
    def __init__(self, lang: str, accents: Sequence[str], failed: Callable[[Exception], None] = lambda _: None) -> None:
        """`failed` gets the errors that pyttsx3 swallows. Whether there is sound all the same, only the file tells."""
        import pyttsx3

        self._failed = failed
        self._new_engine = pyttsx3.Engine
        engine = self._new_engine()
        if engine.driver_name == "sapi5":
            engine.proxy._driver._toVoice = sapi_voice
        self._voice = best_voice(engine.getProperty("voices"), lang, accents, engine.getProperty("voice"))
        self.native = self._voice is not None

    def render(self, text: str, rate: float, path: str) -> None:
        # A used engine drops settings and requests, and eSpeak's takes the next one's callback with it when it goes.
        gc.collect()
        engine = self._new_engine()
        finished = threading.Event()
        engine.connect("finished-utterance", lambda **_: finished.set())
        engine.connect("error", lambda exception, **_: self._failed(exception))
        if self._voice:
            engine.setProperty("voice", self._voice)
        sapi = engine.driver_name == "sapi5"
        engine.setProperty("rate", sapi_words_a_minute(rate) if sapi else round(WORDS_A_MINUTE * rate))
        engine.save_to_file(text, path)
        if engine.driver_name == "espeak":
            # Its loop ends by itself. runAndWait() first cancels what is queued, which now and then is the rate.
            engine.startLoop()
        else:
            engine.runAndWait()
        if not sapi:  # SAPI has written the file by now, and may never tell
            finished.wait()


class PiperVoice:
    native = True

    def __init__(self, model: str) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or ONNX Runtime reports usage over the network
        import onnxruntime  # type: ignore[import-untyped, import-not-found, unused-ignore]
        import piper
        from piper.phonemize_espeak import ESPEAK_DATA_DIR

        onnxruntime.disable_telemetry_events()
        self._config = piper.SynthesisConfig
        self._voice = piper.PiperVoice.load(model, espeak_data_dir=Path(ESPEAK_DATA_DIR.name))
        os.chdir(ESPEAK_DATA_DIR.parent)  # on Windows, eSpeak cannot open a path with an umlaut

    def render(self, text: str, rate: float, path: str) -> None:
        with wave.open(path, "wb") as file:
            self._voice.synthesize_wav(text, file, self._config(length_scale=1 / rate))


def serve(parent: Parent) -> None:
    lang, accents, model = parent.receive()
    try:
        voice = PiperVoice(model) if model else SystemVoice(lang, accents, lambda error: parent.send(crash(error)))
    except Exception as error:  # each platform's driver has its own
        parent.send(crash(error))
        parent.send("missing")
        return
    parent.send("ready" if voice.native else "foreign")
    while True:
        voice.render(*parent.receive())
        parent.send("done")


if __name__ == "__main__":
    serve(Parent())
