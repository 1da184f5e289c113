import errno
import hashlib
import io
import os
import random
import re
import shutil
import socket
import ssl
import stat
import subprocess
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner

from assistant.cli.models import command
from assistant.dialogue import Problem
from assistant.store import models
from assistant.words import Words

WEIGHTS = random.Random(0).randbytes(300_000)


def archive(*extra):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as writing:
        writing.writestr(zipfile.ZipInfo("ears/am/final.mdl"), WEIGHTS)
        for member in extra:
            writing.writestr(member, b"x")
    return packed.getvalue()


class Publisher(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Serving)
        self.body, self.starts, self.resumes, self.status = archive(), [], True, 200
        self.cuts = []  # for each request in turn, the bytes after which the line goes dead


class Serving(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) * server.resumes
        server.starts.append(start)
        self.send_response(206 if start else server.status)
        self.send_header("Content-Length", str(len(server.body) - start))
        self.end_headers()
        self.wfile.write(server.body[start:][: server.cuts.pop(0) if server.cuts else None])

    def log_message(self, *_):
        pass


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLEGHOST_MODELS", str(tmp_path / "cache" / "models"))
    return tmp_path / "cache" / "models"


@pytest.fixture
def publisher(folder, monkeypatch):
    with Publisher() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

        def publish(body, port=server.server_port, scheme="http", name="ears.zip", holds="am/final.mdl"):
            server.body = body
            file = models.Download(f"{scheme}://127.0.0.1:{port}/{name}", len(body), hashlib.sha256(body).hexdigest())
            model = models.Model("ears", "hearing", "Us", "MIT", (file,), "en", (holds,))
            monkeypatch.setattr(models, "catalogue", lambda: {"ears": model})

        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        server.publish = publish
        publish(archive())
        yield server
        server.shutdown()


def is_whole(path):
    return (path / "am" / "final.mdl").read_bytes() == WEIGHTS


def refusal(action, *values):
    with pytest.raises(Problem) as raised:
        action(*values)
    assert all("\n" not in Words(lang).explain(raised.value) for lang in ("en", "de"))
    return raised.value.key


def test_a_model_is_downloaded_once_with_a_bar_on_standard_error(publisher, folder, capsys):
    assert models.find("ears") is None
    assert is_whole(models.ensure("ears"))
    assert models.ensure("ears") == models.find("ears") == folder / "ears"
    printed = capsys.readouterr()
    assert (publisher.starts, printed.out) == ([0], "") and "100%" in printed.err
    assert not list(folder.glob("*.partial"))


def test_a_broken_download_resumes(publisher):
    publisher.cuts = [100_000, 100_000]
    assert is_whole(models.ensure("ears"))
    assert len(publisher.starts) == 3 and 0 < publisher.starts[1] < publisher.starts[2]


def test_it_starts_again_where_the_server_cannot_resume(publisher):
    publisher.cuts, publisher.resumes = [100_000], False
    assert is_whole(models.ensure("ears"))


def test_a_later_run_carries_on_after_one_that_gave_up(publisher):
    publisher.cuts = [100_000, 0, 0, 0]
    assert refusal(models.ensure, "ears") == "models.broken_off"
    assert models.find("ears") is None
    assert is_whole(models.ensure("ears")) and publisher.starts[-1] > 0


@pytest.mark.parametrize("kept", [50_000, 900_000])
def test_a_spoilt_part_from_before_is_thrown_away(publisher, folder, kept):
    (folder / ".ears.partial").mkdir(parents=True)
    (folder / ".ears.partial" / "ears.zip").write_bytes(b"?" * kept)
    assert is_whole(models.ensure("ears"))


@pytest.mark.parametrize("served", [b"<html>Please log in</html>", archive()[::-1], archive() * 3], ids=len)
def test_another_file_is_never_installed(publisher, served):
    publisher.body = served
    assert refusal(models.ensure, "ears") == "models.wrong_checksum"
    assert models.find("ears") is None


def test_offline_is_one_sentence(publisher):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))  # ours, and not listening
        publisher.publish(archive(), silent.getsockname()[1])
        assert refusal(models.ensure, "ears") == "models.unreachable"


@pytest.mark.parametrize(("status", "cause"), [(404, "gone"), (403, "refused"), (503, "refused")])
def test_a_servers_refusal_is_not_called_being_offline(publisher, status, cause):
    publisher.status = status
    assert refusal(models.ensure, "ears") == f"models.{cause}"


def test_a_certificate_is_named_as_the_cause_until_the_system_trusts_it(publisher, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "school.pem"
    request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=school -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    accept = publisher.get_request
    publisher.get_request = lambda: (context.wrap_socket(accept()[0], server_side=True), ("127.0.0.1", 0))
    publisher.publish(archive(), scheme="https")
    for variable in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.delenv(variable, raising=False)
    assert refusal(models.ensure, "ears") == "models.certificate"
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))  # OpenSSL's store, which requests alone ignores
    assert is_whole(models.ensure("ears"))


def test_a_full_disk_is_named_before_the_download_or_in_its_midst(publisher, folder, monkeypatch):
    def fill_up(share):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    assert refusal(models.ensure, "ears", fill_up) == "models.disk_full"
    monkeypatch.setattr(shutil, "disk_usage", lambda path, real=shutil.disk_usage: real(path)._replace(free=1000))
    assert refusal(models.ensure, "ears") == "models.disk_full" and len(publisher.starts) == 1


def test_a_loose_file_gets_its_folder_and_progress_replaces_the_bar(publisher, folder, capsys):
    publisher.publish(WEIGHTS, name="model.bin", holds="model.bin")
    shares = []
    assert (models.ensure("ears", shares.append) / "model.bin").read_bytes() == WEIGHTS
    assert shares == sorted(shares) and shares[0] < 0.5 and shares[-1] == 1 and capsys.readouterr().err == ""


@pytest.mark.parametrize("member", ["../../../out", "ears/../../../../out", "{tmp}/out", "..\\out", "C:/out", "link"])
def test_an_archive_cannot_write_outside_its_folder(publisher, tmp_path, member):
    entry = zipfile.ZipInfo(member.format(tmp=tmp_path))
    entry.external_attr = (stat.S_IFLNK if member == "link" else stat.S_IFREG) << 16
    publisher.publish(archive(entry))
    assert refusal(models.ensure, "ears") == "models.unsafe_archive"
    assert not list(tmp_path.rglob("out")) and models.find("ears") is None


def test_two_copies_at_once_download_once(publisher):
    with ThreadPoolExecutor(2) as pool:
        assert all(map(is_whole, pool.map(models.ensure, ["ears", "ears"])))
    assert publisher.starts == [0]


def test_a_folder_under_the_publishers_name_is_used_as_it_is(publisher, folder):
    (folder / "ears" / "am").mkdir(parents=True)
    assert refusal(models.ensure, "ears") == "models.incomplete"
    (folder / "ears" / "am" / "final.mdl").write_bytes(b"my own")
    assert (models.ensure("ears") / "am" / "final.mdl").read_bytes() == b"my own"
    assert publisher.starts == []


def test_a_folder_that_cannot_be_made_is_named(publisher, folder):
    folder.parent.write_text("a file is in the way")
    assert refusal(models.ensure, "ears") == "models.unwritable"


@pytest.mark.parametrize("named", ["zipped", "unpacked", "unpacked/ears"])
def test_the_command_adopts_from_a_folder(publisher, tmp_path, monkeypatch, named):
    monkeypatch.setattr("assistant.cli.models._USED_BY", {"hearing": "vosk"})
    (tmp_path / "zipped").mkdir()
    (tmp_path / "zipped" / "ears.zip").write_bytes(archive())
    zipfile.ZipFile(io.BytesIO(archive())).extractall(tmp_path / "unpacked")
    assert CliRunner().invoke(command, ["--from", str(tmp_path)]).exception.key == "models.not_in_folder"
    assert CliRunner().invoke(command, ["--from", str(tmp_path / named)]).output.startswith("Hearing: ready")
    assert is_whole(models.find("ears")) and is_whole(tmp_path / "unpacked" / "ears")
    assert publisher.starts == []


def test_a_damaged_archive_is_explained(publisher, tmp_path):
    (tmp_path / "ears.zip").write_bytes(archive()[:-30])
    assert refusal(models.adopt, "ears", tmp_path) == "models.bad_archive"


def test_the_catalogue_has_a_checked_source_for_every_need():
    needs = [(purpose, lang) for purpose in ("hearing", "voice", "pointing", "naming") for lang in ("en", "de")]
    assert {models.name_for(*need) for need in needs} == set(models.catalogue())
    for model in models.catalogue().values():
        assert all(file.url.startswith("https://") and len(file.sha256) == 64 for file in model.files)
        assert model.files[-1].name.removesuffix(".zip") in (model.name, *model.holds)


def test_no_checksum_is_pinned_against_a_branch_that_moves():
    urls = [file.url for model in models.catalogue().values() for file in model.files if "/resolve/" in file.url]
    assert urls and all(re.search("/resolve/[0-9a-f]{40}/", url) for url in urls)
