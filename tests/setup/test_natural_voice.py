import hashlib
import http.server
import threading
from dataclasses import replace
from functools import partial
from importlib.metadata import version

import pytest

from assistant.menu.main import menu
from assistant.setup import natural_voice
from assistant.store import models
from assistant.store.download import Download
from tests.support.hosting import Driver

NAME = "en_US-ljspeech-medium.onnx"


@pytest.fixture(autouse=True)
def no_voice_yet(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLEGHOST_MODELS", str(tmp_path / "models"))


@pytest.fixture
def publisher(tmp_path, monkeypatch):
    (file := tmp_path / NAME).write_bytes(b"a voice")
    handler = partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        download = Download(f"http://127.0.0.1:{server.server_port}/{NAME}", 7, hashlib.sha256(b"a voice").hexdigest())
        monkeypatch.setitem(models.catalogue(), NAME, replace(models.catalogue()[NAME], files=(download,)))
        yield file
        server.shutdown()


def at_the_menu(**stage):
    return Driver(partial(menu, tools={}), **{"speaks": True} | stage)


def test_it_is_offered_once_by_ear_with_its_size_and_licence():
    assert "natural voice" not in at_the_menu(speaks=False).transcript
    driver = at_the_menu()
    assert "about 64 megabytes" in driver.transcript and "General Public Licence" in driver.transcript
    driver.send("no")
    assert (driver.home.settings.voice, models.find(NAME)) == ("system", None)
    assert "natural voice" not in at_the_menu().transcript


@pytest.mark.parametrize("way", [("yes",), ("no", "settings", "voice", "natural", "yes")], ids=["offer", "settings"])
def test_a_yes_fetches_it(publisher, way):
    driver = at_the_menu()
    driver.send(*way)
    assert (driver.home.settings.voice, models.find(NAME).read_bytes()) == ("piper", b"a voice")


def test_the_voice_stays_as_it_was_if_the_download_fails(publisher):
    publisher.unlink()
    driver = at_the_menu()
    driver.send("yes")
    assert driver.home.settings.voice == "system" and "404" in driver.transcript


def test_the_voice_stays_as_it_was_if_its_program_cannot_be_installed(publisher, monkeypatch):
    assert natural_voice.PIPER.endswith(f"=={version('piper-tts')}")
    monkeypatch.setattr(natural_voice, "find_spec", lambda _: None)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_IGNORE_INSTALLED", "1")
    monkeypatch.setenv("PIP_DRY_RUN", "1")
    monkeypatch.setenv("PIP_CONFIG_FILE", "/dev/null")
    monkeypatch.delenv("PIP_FIND_LINKS", raising=False)
    driver = at_the_menu()
    driver.send("yes")
    assert (driver.home.settings.voice, models.find(NAME)) == ("system", None)
    assert "about 61 megabytes" in driver.transcript and "could not install" in driver.transcript
