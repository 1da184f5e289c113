"""When a microphone is removed, PulseAudio and PipeWire hand out the speaker's own sound in its place."""

import os
import sys
from typing import Any


class Source:
    """What the sound server gives to this process to record."""

    def __init__(self) -> None:
        self._server = _connect()
        self._first: str | None = None

    def is_stand_in(self) -> bool:
        """A monitor that was chosen on purpose, such as a virtual microphone's, is none."""
        if self._server is None:
            return False
        try:
            return self._is_stand_in()
        except Exception:  # The server has gone, and the stream will stall. pulsectl has no one error for that.
            return False

    def _is_stand_in(self) -> bool:
        sources = {source.index: source for source in self._server.source_list()}
        for stream in self._server.source_output_list():
            if stream.proplist.get("application.process.id") == str(os.getpid()) and stream.source in sources:
                source = sources[stream.source]
                self._first = self._first or source.name
                speaker = os.environ.get("PULSE_SINK") or self._server.server_info().default_sink_name
                unasked = source.name != self._first or source.monitor_of_sink_name == speaker
                return bool(source.monitor_of_sink_name and unasked and source.name != os.environ.get("PULSE_SOURCE"))
        return False


def _connect() -> Any:
    if sys.platform != "linux":
        return None
    try:
        import pulsectl
    except OSError:  # no libpulse, and so no such server
        return None
    server = pulsectl.Pulse("tableghost", connect=False)
    try:
        server.connect(autospawn=False, timeout=2)
    except pulsectl.PulseError:
        return None
    return server
