import subprocess
import sys

import numpy as np
import pytest
import soundfile

from assistant.audio import wav
from assistant.dialogue import Problem


@pytest.mark.parametrize(
    ("rate", "channels", "subtype"),
    [(8000, 1, "PCM_U8"), (16000, 1, "PCM_16"), (44100, 2, "PCM_24"), (96000, 6, "FLOAT")],
)
def test_any_rate_and_channel_count_keep_pitch_and_length(tmp_path, rate, channels, subtype):
    tone = 0.5 * np.sin(2 * np.pi * 440 * np.arange(round(1.51 * rate)) / rate)
    soundfile.write(tmp_path / "tön.wav", np.tile(tone[:, None], channels), rate, subtype)
    blocks = list(wav.read_blocks(tmp_path / "tön.wav"))
    assert [block.shape for block in blocks] == [(wav.BLOCK,)] * 76
    second = np.concatenate(blocks)[: wav.RATE]
    assert second.dtype == np.float32
    assert np.abs(np.fft.rfft(second)).argmax() == 440
    assert second.std() == pytest.approx(0.5 / np.sqrt(2), rel=0.03)


def test_two_channels_in_opposite_phase_do_not_cancel(tmp_path):
    tone = 0.5 * np.sin(2 * np.pi * 440 * np.arange(wav.RATE) / wav.RATE)
    soundfile.write(tmp_path / "opposed.wav", np.column_stack([tone, -tone]), wav.RATE)
    assert wav.read(tmp_path / "opposed.wav").std() == pytest.approx(tone.std(), rel=0.03)


def test_what_is_written_reads_back_and_overloads_are_clipped(tmp_path):
    wav.write(tmp_path / "new" / "a.wav", np.float32([0, 0.25, -0.5, 3]))
    assert wav.read(tmp_path / "new" / "a.wav") == pytest.approx([0, 0.25, -0.5, 1], abs=1e-4)
    assert [file.name for file in (tmp_path / "new").iterdir()] == ["a.wav"]


def test_samples_that_are_no_numbers_become_silence(tmp_path):
    soundfile.write(tmp_path / "a.wav", [np.nan, np.inf, 0.5], wav.RATE, "FLOAT")
    assert list(wav.read(tmp_path / "a.wav")) == [0, 1, 0.5]


@pytest.mark.parametrize("name", ["a.wav", "a.raw"])
@pytest.mark.parametrize("content", [None, b"", b"no sound", b"RIFF\0\0\0\0WAVE", wav.encode(np.zeros(9), 1)])
def test_a_bad_file_is_refused_at_the_call(tmp_path, name, content):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(Problem) as refusal:
        wav.read_blocks(tmp_path / name)
    assert refusal.value.key == ("audio.no_file" if content is None else "audio.bad_file")


@pytest.mark.parametrize(("pitch", "least", "most"), [(300, 0.98, 1.02), (6000, 0.9, 1.1), (10_000, 0, 0.01)])
def test_a_live_stream_is_resampled_at_once_and_without_aliases(pitch, least, most):
    resampler = wav.LiveResampler(44_100)
    tone = np.sin(2 * np.pi * pitch * np.arange(44_100) / 44_100).astype(np.float32)
    pieces = [resampler.resample_chunk(piece) for piece in tone.reshape(50, -1)]
    assert all(abs(len(piece) - wav.BLOCK) <= 2 for piece in pieces)
    assert least <= np.concatenate(pieces[1:]).std() * np.sqrt(2) <= most


def test_a_file_that_is_half_read_at_exit_prints_no_warning(tmp_path):
    wav.write(tmp_path / "a.wav", np.zeros(9000))
    script = """
import sys, threading, time
from assistant.audio.wav import read_blocks
blocks = read_blocks(sys.argv[1])
next(blocks)
threading.Thread(target=lambda held: time.sleep(60), args=[blocks], daemon=True).start()
"""
    done = subprocess.run([sys.executable, "-c", script, tmp_path / "a.wav"], capture_output=True, check=True)
    assert done.stderr == b""
