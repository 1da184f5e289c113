"""The baseline for benchmarks.conversation: the libraries as their own examples use them.

Stock Vosk with a grammar, a fresh pyttsx3 process for each answer, and no echo canceller.
"""

import json
import queue
import subprocess
import sys
import tempfile
import threading

import sounddevice
import soundfile
import vosk

from assistant.audio.devices.portaudio import LATENCY
from assistant.store import models
from assistant.words.spelling import number_words

RENDER = """
import pyttsx3, sys, threading
engine, done = pyttsx3.init(), threading.Event()
engine.connect("finished-utterance", lambda **_: done.set())
engine.setProperty("voice", "gmw/en-US")
engine.setProperty("rate", 170)
engine.save_to_file(*sys.argv[1:])
engine.runAndWait()
done.wait()
"""
PROMPT = "Ada, your turn. The clock shows the crown. Which door?"
DOORS = {number_words("en", n): n for n in range(1, 14)}
_speaking = threading.Lock()


def emit(event, **fields):
    print(json.dumps({"event": event, **fields}) + "\n", end="", flush=True)


def say(text):
    with _speaking, tempfile.NamedTemporaryFile(suffix=".wav") as file:
        subprocess.run([sys.executable, "-c", RENDER, text, file.name], stdout=subprocess.DEVNULL, check=True)
        samples, rate = soundfile.read(file.name, dtype="float32")
        samples *= 0.6 / abs(samples).max()  # as loud as the narrator
        sounddevice.play(samples, rate, blocksize=rate // 50, latency=LATENCY)


def read_lines():
    for line in sys.stdin:
        if line.strip() == "repeat":
            say(PROMPT)
        else:
            with _speaking:
                sounddevice.stop()
        emit("ask")


def main():
    vosk.SetLogLevel(-1)
    model = vosk.Model(str(models.find(models.name_for("hearing", "en"))))
    recogniser = vosk.KaldiRecognizer(model, 16_000, json.dumps([*DOORS, "[unk]"]))
    threading.Thread(target=read_lines, daemon=True).start()
    blocks = queue.SimpleQueue()

    def copy(block, *_):
        blocks.put(bytes(block))

    with sounddevice.RawInputStream(16_000, 320, channels=1, dtype="int16", latency=LATENCY, callback=copy):
        say(PROMPT)
        emit("ask")
        while True:
            if recogniser.AcceptWaveform(blocks.get()):
                heard = [DOORS[word] for word in json.loads(recogniser.Result())["text"].split() if word in DOORS]
                if heard:
                    emit("door", door=heard[0])
                    emit("say")
                    emit("ask")
                    threading.Thread(target=say, args=[f"Door {heard[0]}: the moon. No match."]).start()


if __name__ == "__main__":
    main()
