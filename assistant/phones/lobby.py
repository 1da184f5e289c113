"""Serves the game to phones on the home network. Until the table lets one in, it gets only the page for joining."""

import functools
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from flask import Response, abort, jsonify, render_template, request

from assistant.audio.mixing.clip import CLIP_RATE
from assistant.audio.wav import encode
from assistant.dialogue import FromPhone, Input, Knock
from assistant.phones import addresses
from assistant.phones.gate import MOST_PHONES, Gate, Refused
from assistant.phones.kept_seats import KeptSeat, KeptSeats
from assistant.phones.phone import MOST_STREAMS, Phone
from assistant.screen.web import Server, Site, game_page, page_file, pressed, sent_json
from assistant.store.document import Document
from assistant.voice.sounds import SOUNDS, sound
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
        self._server = Server(self._site, listener, MOST_PHONES * MOST_STREAMS)

    def new_code(self) -> str:
        return self._gate.new_code()

    def numbered(self, number: int) -> Phone | None:
        return self._gate.numbered(number)

    def remove(self, phone: Phone) -> None:
        self._gate.remove(phone)
        self.save()

    def keep_seats_for(self, game: str) -> None:
        """Phones that sat at this saved game before the program last ended come back, unless their seat is taken."""
        kept = self._kept.seats if self._game is None and game == self._kept.game else ()
        self._game, here = game, self._gate.phones
        returning = [seat for seat in kept if not any(phone.belongs_to(seat.player) for phone in here)]
        for seat in returning[: MOST_PHONES - len(here)]:
            phone = self._gate.add(seat.digest, seat.lang if seat.lang in LANGUAGES else self._lang)
            phone.admit(seat.player)
            self._put(Knock(phone.number, phone.lang, returning=True, player=seat.player))
        self.save()

    def save(self) -> None:
        if self._game:
            seats = tuple(KeptSeat(one.digest, one.lang, one.player) for one in self._gate.phones if one.admitted)
            self._file.change(lambda _: KeptSeats(self._port, self._game, seats))

    def close(self) -> None:
        for phone in self._gate.phones:
            phone.page.end()
        self._server.close()

    def _add_routes(self) -> None:
        site = self._site
        site.register_error_handler(Refused, lambda refused: (jsonify(why=refused.why), refused.status))
        site.add_url_rule("/", "page", self._page)
        site.add_url_rule("/knock", "knock", self._knock, methods=["POST"])
        site.add_url_rule("/alive", "alive", self._alive, methods=["POST"])
        site.add_url_rule("/input", "input", self._input, methods=["POST"])
        site.add_url_rule("/events", "events", self._events)
        site.add_url_rule("/sounds/<name>", "sound", self._sound)
        site.add_url_rule("/<name>", "file", self._page_file)
        site.add_url_rule("/<game>/<name>", "file", self._page_file)

    def _visitor(self) -> Phone | None:
        return self._gate.holder_of(request.cookies.get(self._cookie, ""))

    def _member(self) -> Phone:
        phone = self._visitor()
        if not (phone and phone.admitted):
            raise Refused("unknown", 403)
        return phone

    def _page(self) -> str:
        self.reached = True
        phone, asked = self._visitor(), request.args.get("lang", "")
        if phone and asked in LANGUAGES and asked != phone.lang:
            self._gate.count_request(phone)
            phone.lang = asked
            self._put(Knock(phone.number, asked))
        usual = phone.lang if phone else request.accept_languages.best_match(LANGUAGES, self._lang)
        words = Words(asked if asked in LANGUAGES else usual)
        names = {one: Words(one)("phones.page.language") for one in LANGUAGES}
        if phone and phone.admitted:
            return game_page(words, self._games, "seat" if phone.player else "guest", names)
        return render_template("join.html", lang=words.lang, words=words.data("phones.page"), languages=names)

    def _sound(self, name: str) -> Response:
        self._member()
        return Response(encode(sound(name), CLIP_RATE), mimetype="audio/wav") if name in SOUNDS else abort(404)

    def _page_file(self, name: str, game: str | None = None) -> Response:
        if game or name not in _OPEN_TO_ALL:
            self._member()
        return page_file(self._games, name, game)

    def _knock(self) -> Response:
        self.reached = True
        match sent_json():
            case {"code": str(code), "lang": str(lang)} if lang in LANGUAGES and not self._visitor():
                token, phone = self._gate.knock(code, lang, request.remote_addr or "")
            case _:
                abort(400)
        self._put(Knock(phone.number, lang))
        response = jsonify(number=phone.number)
        response.set_cookie(self._cookie, token, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax")
        return response

    def _alive(self) -> Response:
        """A page asks every few seconds where it stands, and says so when it begins."""
        if not (phone := self._visitor()):
            return jsonify(state="out")
        self.reached = True
        self._gate.count_request(phone)
        if not phone.admitted:
            return jsonify(state="waiting", number=phone.number)
        self._put(FromPhone(phone.number, begins=sent_json() == {"begins": True}))
        return jsonify(state="in")

    def _input(self) -> Response:
        self._gate.count_request(phone := self._member())
        if not phone.player:
            raise Refused("guest", 403)
        self._put(FromPhone(phone.number, pressed(phone.page)))
        return Response(status=204)

    def _events(self) -> Response:
        """A phone's newest streams push its older ones out, since one that slept leaves its stream open."""
        self._gate.count_request(phone := self._member())
        stream = self._gate.open_stream(phone)
        phone.page.check_streams()
        response = self._server.stream(phone.page, lambda: stream in tuple(phone.streams))
        response.call_on_close(functools.partial(self._gate.end_stream, phone, stream))
        return response
