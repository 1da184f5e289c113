"""pyttsx3's real driver for Windows, with a stand-in for COM."""

import sys
from unittest.mock import MagicMock

import pytest

from assistant.voice.system_voices import sapi_words_a_minute


@pytest.fixture
def step_at(monkeypatch):
    for module in ("comtypes", "comtypes.client", "comtypes.gen", "pythoncom"):
        monkeypatch.setitem(sys.modules, module, MagicMock())
    from pyttsx3.drivers.sapi5 import SAPI5Driver

    driver = object.__new__(SAPI5Driver)
    driver._tts = MagicMock()

    def step_at(rate):
        driver.setProperty("rate", sapi_words_a_minute(rate))
        return driver._tts.Rate

    yield step_at
    del sys.modules["pyttsx3.drivers.sapi5"]


def test_each_slower_and_faster_is_another_step_within_sapis_range(step_at):
    rates = [0.5, *(1.2**n for n in range(-3, 6)), 3]
    assert [step_at(rate) for rate in rates] == [-7, -5, -3, -2, 0, 2, 3, 5, 7, 9, 10]
