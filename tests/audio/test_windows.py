import subprocess
import sys
from types import SimpleNamespace

import pytest

from assistant.audio.devices import portaudio
from assistant.audio.devices.portaudio import pick, uncut
from assistant.audio.processes.child import deaf_to_ctrl_c
from assistant.problem import Problem
from assistant.words import Words

WHOLE = "Microphone (Realtek High Definition Audio)"
CUT = WHOLE[:31]


def test_a_name_that_windows_cuts_short_is_said_whole_and_found_either_way():
    assert uncut(CUT, {CUT, WHOLE, "Microphone"}) == WHOLE
    assert uncut("Microphone", {"Microphone", WHOLE}) == "Microphone"
    assert uncut(CUT, {CUT, WHOLE, WHOLE + " 2"}) == CUT
    assert pick("microphone", WHOLE, ["Microphone", CUT]) == pick("microphone", CUT, ["Microphone", WHOLE]) == 1


def test_children_get_a_process_group_of_their_own_so_that_ctrl_c_spares_them(monkeypatch):
    script = "import os; print(os.getpgrp() == os.getpid())"
    assert subprocess.check_output([sys.executable, "-c", script], **deaf_to_ctrl_c()).strip() == b"True"
    monkeypatch.setattr(sys, "platform", "win32")
    assert deaf_to_ctrl_c() == {"creationflags": 0x200}


class PortAudioError(Exception):
    pass


@pytest.fixture
def mme(monkeypatch):
    """PortAudio on a German Windows, whose microphones are barred. Gives the speakers that were opened."""
    names = ["Microsoft Soundmapper - Input", "Mikrofon", "Microsoft Soundmapper - Output", "Fernseher", "Lautsprecher"]
    devices = [
        {"index": n, "name": name, "hostapi": 0, "default_samplerate": 44100}
        | {"max_input_channels": 2 * (n < 2), "max_output_channels": 2 * (n >= 2)}
        for n, name in enumerate(names)
    ]
    interface = {"name": "MME", "devices": range(5), "default_input_device": 1, "default_output_device": 4}
    opened = []

    def speaker(rate, period, index, *_, **__):
        opened.append(names[index])
        return SimpleNamespace(latency=0.1)

    def microphone(*_, **__):
        raise PortAudioError("Unanticipated host error")

    library = SimpleNamespace(
        default=SimpleNamespace(hostapi=0),
        query_hostapis=lambda index=None: [interface] if index is None else interface,
        query_devices=devices.__getitem__,
        RawOutputStream=speaker,
        RawInputStream=microphone,
        PortAudioError=PortAudioError,
    )
    monkeypatch.setitem(sys.modules, "sounddevice", library)
    monkeypatch.setattr(portaudio, "sys", SimpleNamespace(platform="win32"))
    return opened


def test_with_no_name_the_sound_mapper_is_opened_and_called_by_the_defaults_name(mme):
    told = [portaudio.open_stream("speaker", name, print)[1].name for name in (None, "Lautsprecher")]
    assert mme == ["Microsoft Soundmapper - Output", "Lautsprecher"]
    assert told == ["Lautsprecher", "Lautsprecher"]


def test_a_microphone_that_does_not_open_names_the_privacy_setting(mme):
    with pytest.raises(Problem) as refusal:
        portaudio.open_stream("microphone", None, print)
    assert "Privacy" in Words("en").explain(refusal.value) and "Datenschutz" in Words("de").explain(refusal.value)
