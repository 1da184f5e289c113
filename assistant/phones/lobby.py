"""Serves the game to phones on the home network. Until the table lets one in, it gets only the page for joining."""

import functools
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from flask import Response, abort, jsonify, render_template, request

from assistant.dialogue import FromPhone, Input, Knock
from assistant.phones import addresses
from assistant.phones.gate import CODE_DIGITS, MOST_DEVICES, STREAMS_A_DEVICE, Device, Gate, Refused
from assistant.phones.kept_seats import KeptSeat, KeptSeats
from assistant.phones.page import PhonePage
from assistant.screen.web import Server, Site, game_page, page_file, pressed, sent_json
from assistant.store.document import Document
from assistant.words import LANGUAGES, Words

_OPEN_TO_ALL = ("join.js", "join.css")
_COOKIE_SECONDS = 90 * 24 * 3600


class Lobby:
    def __init__(
        self,
        words: Words,
        put: Callable[[Input], None],
        games: Mapping[str, Path],
        seats: Document[KeptSeats],
        address: str = "",
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self._lang, self._put, self._games, self._file = words.lang, put, games, seats
        self._kept = seats.value
        self._game: str | None = None
        self._gate = Gate(now)
        listener = addresses.listen(address, self._kept.port)
        host, self._port = listener.getsockname()
        self.url, self.reached = f"http://{host}:{self._port}/", False
        self._cookie = f"tableghost-seat-{self._port}"  # cookies do not tell ports apart
        self._site = Site({f"{host}:{self._port}"}, words("phones.page.refused"))
        self._add_routes()
        self._server = Server(self._site, listener, MOST_DEVICES * STREAMS_A_DEVICE)

    def new_code(self) -> str:
        return self._gate.new_code()

    def admit(self, number: int, player: str | None) -> PhonePage | None:
        if not (device := self._gate.numbered(number)):
            return None
        device.page = device.page or PhonePage(player)  # one that returns may be following its page already
        self._save()
        return device.page

    def remove(self, number: int) -> None:
        if device := self._gate.numbered(number):
            self._gate.remove(device)
            self._save()

    def keep_seats_for(self, game: str) -> None:
        """Phones that sat at this saved game before the program last ended come back without asking."""
        returning = self._kept.seats if self._game is None and game == self._kept.game else ()
        self._game = game
        for seat in returning[: MOST_DEVICES - len(self._gate.devices)]:
            device = self._gate.add(seat.digest, seat.lang if seat.lang in LANGUAGES else self._lang)
            device.page = PhonePage(seat.player)
            self._put(Knock(device.number, device.lang, returning=True, player=seat.player))
        self._save()

    def close(self) -> None:
        for device in self._gate.devices:
            if device.page:
                device.page.end()
        self._server.close()

    def _save(self) -> None:
        if self._game:
            seats = tuple(KeptSeat(one.digest, one.lang, one.page.player) for one in self._gate.devices if one.page)
            self._file.change(lambda _: KeptSeats(self._port, self._game, seats))

    def _add_routes(self) -> None:
        site = self._site
        site.register_error_handler(Refused, lambda refused: (jsonify(why=refused.why), refused.status))
        site.add_url_rule("/", "page", self._page)
        site.add_url_rule("/knock", "knock", self._knock, methods=["POST"])
        site.add_url_rule("/alive", "alive", self._alive, methods=["POST"])
        site.add_url_rule("/input", "input", self._input, methods=["POST"])
        site.add_url_rule("/events", "events", self._events)
        site.add_url_rule("/<name>", "file", self._page_file)
        site.add_url_rule("/<game>/<name>", "file", self._page_file)

    def _visitor(self) -> Device | None:
        return self._gate.holder_of(request.cookies.get(self._cookie, ""))

    def _member(self) -> tuple[Device, PhonePage]:
        device = self._visitor()
        if not (device and device.page):
            raise Refused("unknown", 403)
        return device, device.page

    def _page(self) -> str:
        self.reached = True
        if (device := self._visitor()) and device.page:
            return game_page(Words(device.lang), self._games, phone="seat" if device.page.player else "guest")
        asked = request.args.get("lang")
        lang = asked if asked in LANGUAGES else request.accept_languages.best_match(LANGUAGES, self._lang)
        names = {one: Words(one)("phones.page.language") for one in LANGUAGES}
        lines = Words(lang).data("phones.page")
        return render_template("join.html", lang=lang, words=lines, languages=names, digits=CODE_DIGITS)

    def _page_file(self, name: str, game: str | None = None) -> Response:
        if game or name not in _OPEN_TO_ALL:
            self._member()
        return page_file(self._games, name, game)

    def _knock(self) -> Response:
        self.reached = True
        match sent_json():
            case {"code": str(code), "lang": str(lang)} if lang in LANGUAGES and not self._visitor():
                token, device = self._gate.knock(code, lang, request.remote_addr or "")
            case _:
                abort(400)
        self._put(Knock(device.number, lang))
        response = jsonify(number=device.number)
        response.set_cookie(self._cookie, token, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax")
        return response

    def _alive(self) -> Response:
        """A page asks every few seconds where it stands."""
        if not (device := self._visitor()):
            return jsonify(state="out")
        self.reached = True
        self._gate.count_request(device)
        if not device.page:
            return jsonify(state="waiting", number=device.number)
        self._put(FromPhone(device.number))
        return jsonify(state="in")

    def _input(self) -> Response:
        device, page = self._member()
        self._gate.count_request(device)
        if not page.player:
            raise Refused("guest", 403)
        self._put(FromPhone(device.number, pressed(page)))
        return Response(status=204)

    def _events(self) -> Response:
        """A device's newest streams push its older ones out, since a phone that slept leaves its stream open."""
        device, page = self._member()
        self._gate.count_request(device)
        stream = self._gate.open_stream(device)
        page.check_streams()
        response = self._server.stream(page, lambda: stream in tuple(device.streams))
        response.call_on_close(functools.partial(self._gate.end_stream, device, stream))
        return response
