"""Serves the table's page to this computer alone, and puts what is pressed there on the host's queue."""

import functools
import secrets
import socket
from collections.abc import Callable, Mapping
from pathlib import Path

from flask import Response, request

from assistant.dialogue import Input, Problem
from assistant.screen.page_state import PageState
from assistant.screen.web import Server, Site, game_page, page_file, pressed
from assistant.words import Words

_MOST_PAGES = 8


class Screen(PageState):
    def __init__(
        self,
        words: Words,
        put: Callable[[Input], None],
        picture: Callable[[], bytes | None],
        narrated: bool,
        games: Mapping[str, Path],
        port: int = 0,
    ) -> None:
        """`games` gives each game's page folder. While the game is `narrated`, a screen reader gets nothing."""
        super().__init__(narrated)
        self._put, self._picture = put, picture
        self._token = secrets.token_urlsafe(16)
        try:
            listener = socket.create_server(("127.0.0.1", port))
        except OSError:
            raise Problem("screen.no_port") from None
        port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}/{self._token}/"
        self._site = Site({f"127.0.0.1:{port}", f"localhost:{port}"}, words("screen.refused"))
        self._add_routes(Words(words.lang), games)
        self._server = Server(self._site, listener, _MOST_PAGES)

    def close(self) -> None:
        """Open pages keep the last picture of the game."""
        self.end()
        self._server.close()

    def _add_routes(self, words: Words, games: Mapping[str, Path]) -> None:
        site, root, file = self._site, f"/{self._token}", functools.partial(page_file, games)
        site.before_request(self._check_token)
        site.add_url_rule(f"{root}/", "page", lambda: game_page(words, games))
        site.add_url_rule(f"{root}/events", "events", lambda: self._server.stream(self))
        site.add_url_rule(f"{root}/camera", "camera", self._camera)
        site.add_url_rule(f"{root}/input", "input", self._input, methods=["POST"])
        site.add_url_rule(f"{root}/<name>", "file", file)
        site.add_url_rule(f"{root}/<game>/<name>", "file", file)

    def _check_token(self) -> Response | None:
        """It stops everything that can fake both Host and Origin."""
        token = request.path.removeprefix("/").partition("/")[0]
        known = secrets.compare_digest(token.encode(errors="replace"), self._token.encode())
        return None if known else self._site.refusal()

    def _camera(self) -> Response:
        jpeg = self._picture()
        return Response(jpeg, mimetype="image/jpeg") if jpeg else Response(status=204)

    def _input(self) -> Response:
        self._put(pressed(self))
        return Response(status=204)
