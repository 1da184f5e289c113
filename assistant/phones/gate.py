"""Who may come in from the network: the code, the phones that have knocked, and those that the table has let in."""

import hashlib
import itertools
import secrets
import threading
from collections import deque
from collections.abc import Callable

from assistant.phones.phone import REQUEST_SECONDS, Phone
from assistant.screen.invitation import CODE_SECONDS

CODE_DIGITS = 4
MOST_WRONG_A_MINUTE = 5  # from one address
MOST_WRONG = 20  # from all addresses together, after which the code is void
MOST_WAITING = 4
MOST_PHONES = 12
KNOCK_SECONDS = 300


class Refused(Exception):
    def __init__(self, why: str, status: int) -> None:
        self.why, self.status = why, status


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _too_often(times: deque[float], now: float, seconds: float) -> bool:
    return len(times) == times.maxlen and now - times[0] < seconds


class Gate:
    """Any thread may call it."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now, self._lock = now, threading.RLock()
        self._phones: list[Phone] = []  # replaced as a whole
        self._numbers = itertools.count(1)
        self._code, self._void_at = "", 0.0
        self._wrong: dict[str, deque[float]] = {}
        self._wrong_in_all = 0

    @property
    def phones(self) -> list[Phone]:
        with self._lock:
            late = self._now() - KNOCK_SECONDS
            self._phones = [one for one in self._phones if one.admitted or one.knocked_at > late]
            return self._phones

    def new_code(self) -> str:
        with self._lock:
            self._code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
            self._void_at, self._wrong, self._wrong_in_all = self._now() + CODE_SECONDS, {}, 0
            return self._code

    def knock(self, code: str, lang: str, address: str) -> tuple[str, Phone]:
        """The token with which the phone shows from now on that it is the same one."""
        with self._lock:
            self._check(code, address)
            phones = self.phones
            if len(phones) >= MOST_PHONES or sum(not one.admitted for one in phones) >= MOST_WAITING:
                raise Refused("full", 503)
            token = secrets.token_urlsafe(24)
            return token, self.add(_digest(token), lang)

    def _check(self, code: str, address: str) -> None:
        now = self._now()
        if now >= self._void_at:
            raise Refused("expired", 410)
        if address in self._wrong and _too_often(self._wrong[address], now, 60):
            raise Refused("too_many", 429)
        if not secrets.compare_digest(code.encode(errors="replace"), self._code.encode()):
            self._wrong.setdefault(address, deque(maxlen=MOST_WRONG_A_MINUTE)).append(now)
            self._wrong_in_all += 1
            if self._wrong_in_all >= MOST_WRONG:
                self._void_at = now
            raise Refused("wrong", 403)

    def add(self, digest: str, lang: str) -> Phone:
        with self._lock:
            self._phones = [*self._phones, Phone(next(self._numbers), lang, digest, self._now())]
            return self._phones[-1]

    def holder_of(self, token: str) -> Phone | None:
        digest = _digest(token)
        return next((one for one in self.phones if one.digest == digest), None)

    def numbered(self, number: int) -> Phone | None:
        return next((one for one in self.phones if one.number == number), None)

    def remove(self, phone: Phone) -> None:
        with self._lock:
            self._phones = [one for one in self._phones if one is not phone]
            phone.streams.clear()

    def end_stream(self, phone: Phone, stream: object) -> None:
        with self._lock:
            if stream in phone.streams:
                phone.streams.remove(stream)

    def open_stream(self, phone: Phone) -> object:
        with self._lock:
            phone.streams.append(stream := object())
            return stream

    def count_request(self, phone: Phone) -> None:
        with self._lock:
            if _too_often(phone.requests, self._now(), REQUEST_SECONDS):
                raise Refused("too_many", 429)
            phone.requests.append(self._now())
