"""The C interface of the library in Vosk's wheel.

The wheel's Python module is left unloaded, because it brings a web client along that takes 13 MB.
"""

import contextlib
import ctypes
import functools
import sys
import weakref
from ctypes import c_char_p, c_float, c_int, c_void_p
from importlib.util import find_spec
from pathlib import Path

_FILE = {"win32": "libvosk.dll", "darwin": "libvosk.dyld"}.get(sys.platform, "libvosk.so")
_SIGNATURES: dict[str, tuple[type | None, tuple[type, ...]]] = {  # from vosk_api.h
    "vosk_set_log_level": (None, (c_int,)),
    "vosk_model_new": (c_void_p, (c_char_p,)),
    "vosk_model_find_word": (c_int, (c_void_p, c_char_p)),
    "vosk_recognizer_new": (c_void_p, (c_void_p, c_float)),
    "vosk_recognizer_new_grm": (c_void_p, (c_void_p, c_float, c_char_p)),
    "vosk_recognizer_set_max_alternatives": (None, (c_void_p, c_int)),
    "vosk_recognizer_accept_waveform": (c_int, (c_void_p, c_char_p, c_int)),
    "vosk_recognizer_final_result": (c_char_p, (c_void_p,)),
    "vosk_recognizer_free": (None, (c_void_p,)),
}
_ERRORS_ONLY = -2


class VoskError(Exception):
    pass


@functools.cache
def _library() -> ctypes.CDLL:
    package = find_spec("vosk")
    if not (package and package.origin):
        raise ModuleNotFoundError("No module named 'vosk'", name="vosk")
    library = ctypes.CDLL(str(Path(package.origin).with_name(_FILE)))
    for name, (result, arguments) in _SIGNATURES.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    library.vosk_set_log_level(_ERRORS_ONLY)
    return library


class Model:
    """It lives as long as the process, and needs its folder no more once it is made."""

    def __init__(self, folder: Path) -> None:
        if str(folder).isascii():
            self.handle = _library().vosk_model_new(bytes(folder))
        else:  # Vosk reads a path in Windows' code page, and a disk need not keep short names
            with contextlib.chdir(folder):
                self.handle = _library().vosk_model_new(b".")
        if not self.handle:
            raise VoskError("The model cannot be read")

    def knows(self, word: str) -> bool:
        return bool(_library().vosk_model_find_word(self.handle, word.encode()) >= 0)


class Recogniser:
    def __init__(self, model: Model, rate: int, alternatives: int, grammar: str | None) -> None:
        """`grammar` is a list of phrases in JSON."""
        library = _library()
        if grammar is None:
            self._handle = library.vosk_recognizer_new(model.handle, rate)
        else:
            self._handle = library.vosk_recognizer_new_grm(model.handle, rate, grammar.encode())
        if not self._handle:
            raise VoskError("The recogniser cannot be made")
        # Not at exit, when the thread that listens may still be using it.
        weakref.finalize(self, library.vosk_recognizer_free, self._handle).atexit = False
        library.vosk_recognizer_set_max_alternatives(self._handle, alternatives)

    def read(self, pcm: bytes) -> bytes:
        """A whole utterance's result, in JSON."""
        if _library().vosk_recognizer_accept_waveform(self._handle, pcm, len(pcm)) < 0:
            raise VoskError("The sound cannot be read")
        return bytes(_library().vosk_recognizer_final_result(self._handle))
