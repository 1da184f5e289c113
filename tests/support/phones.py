"""A table with the real lobby on loopback, and phones that speak HTTP to it."""

import http.client
import json
from urllib.parse import urlsplit

from assistant.games import game_pages
from assistant.menu.sessions import play_new, play_saved
from assistant.phones.kept_seats import seats_of
from assistant.phones.lobby import Lobby
from assistant.phones.roster import Roster
from assistant.screen.wire import messages
from assistant.store.settings import LastTable
from tests.support.hosting import Driver


class Client:
    """Keeps its cookie, as a browser does."""

    def __init__(self, url, cookie=None, source=None):
        self.address, self.cookie, self._source = urlsplit(url).netloc, cookie, source

    def open(self, path, body=None, **headers):
        connection = http.client.HTTPConnection(
            self.address, timeout=30, source_address=self._source and (self._source, 0)
        )
        usual = {"Content-Type": "application/json"} | ({"Cookie": self.cookie} if self.cookie else {})
        sent = body if body is None or isinstance(body, bytes) else json.dumps(body)
        connection.request("GET" if body is None else "POST", path, sent, usual | {"Connection": "close"} | headers)
        response = connection.getresponse()
        if cookie := response.getheader("Set-Cookie"):
            self.cookie = cookie.partition(";")[0]
        return response

    def request(self, path, body=None, **headers):
        with self.open(path, body, **headers) as response:
            return response.status, response.read().decode()

    def knock(self, code, lang="en"):
        return self.request("/knock", {"code": code, "lang": lang})


class Phone(Client):
    def __init__(self, table, **options):
        super().__init__(table.url, **options)
        self.table, self.page = table, None

    @property
    def state(self):
        """All that a page is sent when it connects."""
        parts = next(self.page.changes())
        return json.loads(next(messages(iter([parts | {"backdrop": None}]))).removeprefix("data: "))

    @property
    def moves(self):
        return [one["command"] for one in self.state["question"]["choices"] if not one["aside"]]

    @property
    def heard(self):
        return [line["text"] for line in self.state.get("captions", ())]

    @property
    def told(self):
        return [line["text"] for line in self.state.get("captions", ()) if not line.get("overheard")]

    @property
    def overheard(self):
        return [line["text"] for line in self.state.get("captions", ()) if line.get("overheard")]

    def send(self, body, path="/input"):
        status, _ = self.request(path, body)
        if self.table.running:
            self.table.wait(0.1)
        return status

    def tap(self, *commands):
        """Each once its button listens."""
        for command in commands:
            self.table.wait(self.state["controls"]["deaf"][1] + 0.01 - self.table.clock())
            state = self.state
            assert command in [one["command"] for one in (*state["question"]["choices"], *state["standing"])], command
            assert self.send({"command": command, "question": state["question"]["id"]}) == 204

    def lines_after(self, act):
        """What this phone is told because of it."""
        before = self.state["captions"][-1]["id"]
        act()
        return [line["text"] for line in self.state["captions"] if line["id"] > before]

    def begin(self):
        """As a page does that was loaded anew."""
        return self.lines_after(lambda: self.send({"begins": True}, "/alive"))

    def type(self, text):
        return self.send({"text": text})


class Table(Driver):
    """With no `game`, it resumes the saved one."""

    def __init__(self, game=None, players="Ada,Ben", make=None, driver=None, seed=1, **options):
        def usual(stage):
            if game:
                return play_new(stage, LastTable(game, tuple(players.split(",")), options), seed=seed, again=False)
            return play_saved(stage, again=False)

        self.lobby, self._address = None, "127.0.0.1:0" if game or make else "127.0.0.1"
        super().__init__(make or usual, phones=Roster(self._open_lobby), **(driver or {}))

    def _open_lobby(self):
        self.lobby = Lobby(
            self.stage.words, self.inbox.put, game_pages(), seats_of(self.home), self._address, self.clock
        )
        return self.lobby

    def __enter__(self):
        self.send("join with a phone")
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        for running in self.host.stack.running[:1]:
            running.dialogue.close()
        self.lobby.close()

    @property
    def url(self):
        return self.lobby.url

    @property
    def code(self):
        return self.of("join")[-1]["code"]

    def knocking(self, lang="en"):
        phone = Phone(self)
        assert phone.knock(self.code, lang)[0] == 200
        self.wait(0.1)
        return phone

    def seat(self, owner, lang="en"):
        """`owner` is a player, or "guest"."""
        phone = self.knocking(lang)
        self.send(owner)
        phone.page = self.stage.phones.phones[-1].page
        return phone
