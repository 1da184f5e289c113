"""The web server, and what the table's page and the phones' pages have in common."""

import contextlib
import functools
import logging
import socket
import threading
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal

from flask import Flask, Response, abort, render_template, request
from waitress import wasyncore
from waitress.server import create_server
from werkzeug.exceptions import BadRequest

from assistant.dialogue import Key, Press, Switch, Typed
from assistant.screen.page_state import PageState
from assistant.screen.wire import messages
from assistant.words import Words

PAGE = Path(__file__).parent / "page"
MAX_REQUEST = 16_000  # bytes of a request's body, and again of its headers
MAX_CONNECTIONS = 100
IDLE_SECONDS = 30  # after which a connection with no request is closed
_TYPES = {".js": "text/javascript", ".css": "text/css"}  # Windows may have these wrong
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_BACKLOG = 64_000  # bytes that wait for a slow page, which skips states from then on
_SPARE_THREADS = 6  # beside those that streams hold
_LAST_WORDS_SECONDS = 2
_LONGEST_HOLD = 10  # seconds

logging.getLogger("waitress").addHandler(logging.NullHandler())  # it would print paths over a screen reader


class Site(Flask):
    """Answers only requests that name it as their Host, which stops DNS rebinding, and come from no other page."""

    def __init__(self, hosts: set[str], refusal: str) -> None:
        super().__init__(__name__, static_folder=None, template_folder=PAGE)
        self._hosts = hosts
        self.refusal = functools.partial(Response, refusal, 403, mimetype="text/plain")
        self.before_request(self._guard)
        self.after_request(self._secure)

    def log_exception(self, exc_info: Any) -> None:
        """Without the path, which may hold a token."""
        logging.getLogger(__name__).error("A request failed", exc_info=exc_info)

    def _guard(self) -> Response | None:
        host = request.headers.get("Host")
        own = host in self._hosts and request.headers.get("Origin") in (None, f"http://{host}")
        return None if own else self.refusal()

    def _secure(self, response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response


class Server:
    """Each stream holds a thread of its own, so a page that stalls holds nobody else up."""

    def __init__(self, site: Site, listener: socket.socket, most_streams: int) -> None:
        self._most_streams, self._streams = most_streams, 0
        self._stream_ended = threading.Condition()
        self._channels: dict[int, Any] = {}
        server = create_server(
            site,
            self._channels,
            sockets=[listener],
            threads=most_streams + _SPARE_THREADS,
            connection_limit=MAX_CONNECTIONS,
            channel_timeout=IDLE_SECONDS,
            cleanup_interval=IDLE_SECONDS // 3,
            max_request_body_size=MAX_REQUEST,
            max_request_header_size=MAX_REQUEST,
            channel_request_lookahead=1,
            outbuf_high_watermark=_BACKLOG,
            ident="",
        )
        self._server: Any = server  # its stubs have the trigger wrong
        self._loop = threading.Thread(target=server.run, name="server", daemon=True)
        self._loop.start()

    def stream(self, page: PageState, wanted: Callable[[], bool] = lambda: True) -> Response:
        if self._streams >= self._most_streams:
            abort(503)
        gone = request.environ["waitress.client_disconnected"]
        changes = page.changes(lambda: wanted() and not gone())
        return Response(self._counted(messages(changes)), mimetype="text/event-stream")

    def close(self) -> None:
        """Once the streams have had their last word."""
        with self._stream_ended:
            self._stream_ended.wait_for(lambda: not self._streams, _LAST_WORDS_SECONDS)
        self._server.task_dispatcher.shutdown(timeout=_LAST_WORDS_SECONDS)
        with contextlib.suppress(OSError):  # a loop that was awake anyway has closed the trigger before it is pulled
            self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
        self._loop.join(_LAST_WORDS_SECONDS)

    def _counted(self, stream: Iterator[str]) -> Iterator[str]:
        with self._stream_ended:
            self._streams += 1
        try:
            yield from stream
        finally:
            with self._stream_ended:
                self._streams -= 1
                self._stream_ended.notify_all()


def game_page(
    words: Words,
    games: Mapping[str, Path],
    phone: Literal["seat", "guest"] | None = None,
    languages: Mapping[str, str] | None = None,
) -> str:
    own = words.data("screen.page") | (words.data("phones.joined_page") if phone else {})
    lines = {"page": own} | {name: words.data(f"{name}_page") for name in games}
    sprites = [file.read_text("utf-8") for folder in (PAGE, *games.values()) for file in folder.glob("*.svg")]
    return render_template(
        "index.html", lang=words.lang, words=lines, games=list(games), sprites=sprites, phone=phone, languages=languages
    )


def page_file(games: Mapping[str, Path], name: str, game: str | None = None) -> Response:
    folder = PAGE if game is None else games.get(game) or abort(404)
    file = next((file for file in folder.iterdir() if file.name == name and file.suffix in _TYPES), None)
    return Response(file.read_bytes(), mimetype=_TYPES[file.suffix]) if file else abort(404)


def sent_json() -> object:
    try:
        return request.get_json()
    except RecursionError:
        abort(400)


def pressed(page: PageState) -> Typed | Press | Key | Switch:
    """What a page has posted. The host judges a press, since its question may change while it waits in the queue."""
    sent = sent_json()
    current = functools.partial(page.shows, sent["question"]) if isinstance(sent, dict) and "question" in sent else None
    match sent:
        case {"command": str(command)} if current:
            return Press(_whole(command), "choice", current)
        case {"control": str(name), "kind": "control" | "quick" as kind} if current:
            return Press(_whole(name), kind, current)
        case {"text": str(text)}:
            return Typed(_whole(text))
        case {"key": "left" | "right" | "up" | "down" | "talk" | "other" as key}:
            return Key(key)
        case {"switch": "choose" | "next" as role, **more}:
            held, item = more.get("held", 0), more.get("item")
            if isinstance(held, int | float) and 0 <= held <= _LONGEST_HOLD:
                return Switch(role, held, _whole(item) if isinstance(item, str) else None, current)
    raise BadRequest


def _whole(text: str) -> str:
    """Without the half characters that JSON allows."""
    return text.encode(errors="replace").decode()
