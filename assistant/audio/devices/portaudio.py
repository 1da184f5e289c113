"""Finds and opens devices. It runs in a child process, because PortAudio looks for devices only once."""

import contextlib
import sys
from collections.abc import Callable, Collection, Sequence
from typing import Any

from assistant.audio.processes.messages import Failed, Kind, Opened
from assistant.audio.processes.parent import Parent
from assistant.problem import Problem

# Seconds. Each period wakes several threads, which costs more than the work on its sound. The speaker's must stay
# short all the same: what it played has to be known before the echo comes, and is told of two periods at once.
_PERIOD = {"speaker": 0.02, "microphone": 0.04}
BACKLOG = 250  # messages kept for a parent that is not reading
LATENCY = 0.06  # less runs dry on a busy machine, and more delays every answer
_CHANNELS = {"speaker": "max_output_channels", "microphone": "max_input_channels"}
_DEFAULT = {"speaker": "default_output_device", "microphone": "default_input_device"}
# ALSA lists its converters as if they were devices.
_CONVERTERS = {"lavrate", "samplerate", "speexrate", "speex", "upmix", "vdownmix", "a52", "dmix", "dsnoop"}
_MAPPER = (" - Input", " - Output")
_CUT_AT = 31  # characters that Windows' default interface, MME, keeps of a name


def pick(kind: Kind, wanted: str, names: Sequence[str]) -> int:
    """The whole name wins over a part of one, in any letter case."""
    wish = wanted.strip().casefold()
    whole = [n for n, name in enumerate(names) if name.strip().casefold() == wish]
    parts = whole[:1] or [n for n, name in enumerate(names) if wish in name.casefold()]
    parts = parts or [n for n, name in enumerate(names) if len(name) == _CUT_AT and wish.startswith(name.casefold())]
    if not parts:
        raise Problem(f"audio.{kind}.unknown", name=wanted, names=", ".join(names))
    if len(parts) > 1:
        raise Problem(f"audio.{kind}.ambiguous", name=wanted, names=", ".join(names[n] for n in parts))
    return parts[0]


def uncut(name: str, listed: Collection[str]) -> str:
    """The whole name, if another interface lists just one that begins so."""
    longer = [other for other in listed if other != name and other.startswith(name)]
    return longer[0] if len(name) == _CUT_AT and len(longer) == 1 else name


def find_device(kind: Kind, name: str | None) -> dict[str, Any]:
    devices = _devices(kind)
    if not devices:
        raise Problem(f"audio.{kind}.none")
    if name is not None:
        return devices[pick(kind, name, [device["name"] for device in devices])]
    return next(filter(_is_mapper, devices), devices[0]) | {"name": devices[0]["name"]}


def _is_mapper(device: dict[str, Any]) -> bool:
    """Windows' Sound Mapper follows the default to headphones that come later. Its name's end is not translated."""
    return bool(device["name"].endswith(_MAPPER) and _library().query_hostapis(device["hostapi"])["name"] == "MME")


def open_stream(kind: Kind, name: str | None, callback: Callable[..., None]) -> tuple[Any, Opened]:
    """A stream of float32 at the device's own rate, not yet started."""
    sounddevice, device = _library(), find_device(kind, name)
    rate, most = round(device["default_samplerate"]), device[_CHANNELS[kind]]
    period = round(rate * _PERIOD[kind])
    make = sounddevice.RawOutputStream if kind == "speaker" else sounddevice.RawInputStream
    for channels in dict.fromkeys((min(2, most), 1, most)):
        with contextlib.suppress(sounddevice.PortAudioError):
            stream = make(rate, period, device["index"], channels, "float32", LATENCY, callback=callback)
            return stream, Opened(device["name"], rate, channels, stream.latency)
    if kind == "microphone" and sys.platform == "win32":  # where programs share it, but a privacy switch can bar it
        raise Problem("audio.microphone.barred", name=device["name"])
    raise Problem(f"audio.{kind}.busy", name=device["name"])


def serve(job: Callable[[Parent], None]) -> None:
    parent = Parent()
    sys.unraisablehook = lambda fault: parent.die_of(fault.exc_value or RuntimeError())  # as in a stream's callback
    try:
        job(parent)
    except Problem as problem:
        parent.send(Failed(problem.key, problem.values))


def _library() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise Problem("audio.no_portaudio") from error
    return sounddevice


def _devices(kind: Kind) -> list[dict[str, Any]]:
    """The default comes first. Windows lists each device under several interfaces, so only one counts."""
    sounddevice = _library()
    if sounddevice.default.hostapi < 0:
        return []
    interface = sounddevice.query_hostapis(sounddevice.default.hostapi)
    devices = (sounddevice.query_devices(index) for index in interface["devices"])
    usable = [device for device in devices if device[_CHANNELS[kind]] and device["name"] not in _CONVERTERS]
    others = (sounddevice.query_devices(index) for api in sounddevice.query_hostapis() for index in api["devices"])
    listed = {device["name"] for device in others if device[_CHANNELS[kind]]}
    usable = [device | {"name": uncut(device["name"], listed)} for device in usable]
    return sorted(usable, key=lambda device: device["index"] != interface[_DEFAULT[kind]])


if __name__ == "__main__":
    serve(lambda parent: parent.send([device["name"] for device in _devices(parent.receive())]))
