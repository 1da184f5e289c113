"""Fetches one file: it resumes, checks the checksum, and names the cause of a failure."""

import contextlib
import hashlib
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from assistant.dialogue import Problem

if TYPE_CHECKING:
    import requests

Progress = Callable[[float], None]  # gets the share that is done, and may raise to break off
_TIMEOUTS = (4.0, 20.0)  # seconds to connect, and to wait for more bytes
_FRUITLESS_TRIES = 3
_CHUNK = 1 << 16


@dataclass(frozen=True)
class Download:
    url: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]

    def problem(self, cause: str, **values: object) -> Problem:
        return Problem(f"models.{cause}", file=self.name, host=urlsplit(self.url).hostname, **values)


def download(file: Download, folder: Path, progress: Progress | None) -> Path:
    """With no `progress`, it draws a bar on standard error."""
    part = folder / file.name
    for _ in range(2):  # what was kept from before may be the part that is wrong
        _complete(file, part, progress)
        with part.open("rb") as stored:
            if hashlib.file_digest(stored, "sha256").hexdigest() == file.sha256:
                return part
        part.unlink()
    raise file.problem("wrong_checksum")


def _complete(file: Download, part: Path, progress: Progress | None) -> None:
    """Carries on from the bytes that are there, for as long as that makes progress."""
    import requests

    part.touch()
    fruitless, furthest, reached = 0, part.stat().st_size, False
    while (have := part.stat().st_size) < file.size:
        headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={have}-"} if have else {})
        try:
            with _session() as web, web.get(file.url, headers=headers, stream=True, timeout=_TIMEOUTS) as response:
                if response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE and have:
                    return
                response.raise_for_status()
                reached = True
                resumed = response.status_code == HTTPStatus.PARTIAL_CONTENT
                _store(response.iter_content(_CHUNK), part, have if resumed else 0, file.size, progress)
                if not resumed:
                    return
        except requests.RequestException as error:
            if not reached:
                raise _why(error, file) from error
        fruitless = 0 if part.stat().st_size > furthest else fruitless + 1
        furthest = max(furthest, part.stat().st_size)
        if fruitless == _FRUITLESS_TRIES:
            raise file.problem("broken_off")


def _session() -> "requests.Session":
    """Trusts the system's certificates, a school's among them. `inject_into_ssl` would also change our server's."""
    import ssl

    import requests
    import truststore

    class Adapter(requests.adapters.HTTPAdapter):
        def build_connection_pool_key_attributes(self, *args: Any, **kwargs: Any) -> Any:
            host, pool = super().build_connection_pool_key_attributes(*args, **kwargs)
            return host, {**pool, "ssl_context": truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}

    session = requests.Session()
    session.mount("https://", Adapter())
    return session


def _why(error: "requests.RequestException", file: Download) -> Problem:
    from requests.exceptions import ProxyError, ReadTimeout, SSLError

    if error.response is not None:
        status = error.response.status_code
        gone = status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
        return file.problem("gone" if gone else "refused", status=status)
    causes = {SSLError: "certificate", ProxyError: "proxy", ReadTimeout: "silent"}
    return file.problem(next((cause for kind, cause in causes.items() if isinstance(error, kind)), "unreachable"))


def _store(chunks: Iterator[bytes], part: Path, start: int, size: int, progress: Progress | None) -> None:
    with (
        part.open("ab" if start else "wb") as stored,
        contextlib.nullcontext(progress) if progress else _bar(part.name, start, size) as report,
    ):
        for chunk in chunks:
            stored.write(chunk)
            report(stored.tell() / size)
            if stored.tell() > size:
                break


@contextlib.contextmanager
def _bar(name: str, start: int, size: int) -> Iterator[Progress]:
    from tqdm import tqdm

    # A screen reader or a log would get every redrawn bar as a new line.
    interval = 0.2 if sys.stderr.isatty() else 10.0
    with tqdm(desc=name, total=size, initial=start, unit="B", unit_scale=True, mininterval=interval) as bar:

        def show(share: float) -> None:
            bar.update(round(share * size) - bar.n)

        yield show
