"""Ten phones at the real program on loopback, and how long a game for four takes together and in turn.

The phones are HTTP clients that read the page's stream, so neither Wi-Fi nor a browser's drawing is in the times.
"""

import contextlib
import itertools
import json
import os
import random
import socket
import tempfile
import threading
import time

import numpy as np

from tests.support.phones import Client, Table
from tests.support.program import Conversation, of

PLAYERS = ("Ada", "Ben", "Cleo", "Dana", "Emil", "Finn")
WATCHERS, GAMES = 4, 8
WORDS_A_SECOND, THINKING_SECONDS = 2.6, 4.0


class Page(Client):
    def __init__(self, url):
        super().__init__(url)
        self.state, self.arrivals, self.news = {}, [], threading.Condition()

    def follow(self):
        threading.Thread(target=self._read, daemon=True).start()
        threading.Thread(target=self._stay_alive, daemon=True).start()

    def _read(self):
        with contextlib.suppress(Exception):  # the program is killed at the end
            for line in self.open("/events"):
                if line.startswith(b"data: "):
                    with self.news:
                        self.state |= (parts := json.loads(line[6:]))
                        self.arrivals.append((time.perf_counter(), parts))
                        self.news.notify_all()

    def _stay_alive(self):
        with contextlib.suppress(OSError):
            while self.request("/alive", {}):
                time.sleep(3)

    def stall(self):
        """A second stream, which is never read."""
        self._stalled = socket.socket()
        self._stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        host, port = self.address.split(":")
        self._stalled.connect((host, int(port)))
        self._stalled.sendall(f"GET /events HTTP/1.1\r\nHost: {self.address}\r\nCookie: {self.cookie}\r\n\r\n".encode())

    @property
    def moves(self):
        return [one["command"] for one in self.state.get("question", {}).get("choices", ()) if not one["aside"]]

    def wait_until_it_listens(self):
        since, until = self.state["controls"]["deaf"]
        changed = next((at for at, parts in reversed(self.arrivals) if "controls" in parts), 0)
        time.sleep(max(0, changed + until - since - time.perf_counter()))

    def tap(self, command):
        self.request("/input", {"command": command, "question": self.state["question"]["id"]})

    def arrival_of(self, part, after):
        def found():
            return next((at for at, parts in self.arrivals[-8:] if at > after and part in parts), None)

        with self.news:
            return self.news.wait_for(found, 10)


@contextlib.contextmanager
def full_table(players, *words):
    with Conversation("play", *words, "--players", ",".join(players), "--seed", 1, "--join", "127.0.0.1:0") as talk:
        invitation, pages = of(talk.events, "join")[0], []
        for owner in (*players, *["guest"] * WATCHERS):
            pages.append(Page(invitation["url"]))
            pages[-1].knock(invitation["code"])
            while talk.ask["expect"] != "phone":
                talk.ask = talk._read()
            talk.send(owner)
            pages[-1].follow()
        pages[-1].stall()
        threading.Thread(target=lambda: talk.events.extend(map(json.loads, talk.process.stdout)), daemon=True).start()
        time.sleep(1)
        yield talk, pages


def a_move(options, chance):
    """Any placement, now and then a joker, and else the end of the turn."""
    placing = [one for one in options if one.split()[0] in ("recruit", "visit", "harbour", "keep", "roll", "yes")]
    return chance.choice(placing or [one for one in options if chance.random() < 0.02] or options[-1:])


def taps():
    chance, delays = random.Random(1), []
    with full_table(PLAYERS, "gifts") as (talk, pages):
        while not all(page.state.get("backdrop") for page in pages):
            time.sleep(0.1)
        while not of(talk.events, "end"):
            page = chance.choice([page for page in pages if page.moves] or [None])
            if page:
                page.wait_until_it_listens()
                command, moment = a_move(page.moves, chance), time.perf_counter()
                page.tap(command)
                page.arrival_of("question", moment)
                if page.moves != ["yes", "no"]:  # a warning is shown to its player alone
                    delays.append(max(one.arrival_of("view", moment) for one in pages) - moment)
            time.sleep(0.1)
    low, high, worst = 1000 * np.percentile(delays, [50, 95, 100])
    print(f"{len(delays)} taps reach all ten pages after {low:.0f} ms, 95% by {high:.0f} ms, all by {worst:.0f} ms")


def countdown():
    chance, seen = random.Random(1), {}
    with full_table(PLAYERS[:5], "ghost", "--table", "virtual") as (talk, pages):
        while not of(talk.events, "sunk"):
            seen |= {door["motif"]: f"door {door['door']}" for door in of(talk.events, "door")}
            for page in (page for page in pages if page.moves):
                page.wait_until_it_listens()
                known = seen.get(of(talk.events, "target")[-1]["motif"])
                unseen = [move for move in page.moves if move not in seen.values()]
                page.tap(known if known in page.moves else chance.choice(unseen or page.moves))
            time.sleep(0.15)
        beats = [[at for at, parts in page.arrivals if parts.get("count")] for page in pages]
    slips = [abs(later - earlier - 1) for one in beats for earlier, later in itertools.pairwise(one)]
    print(
        f"{min(map(len, beats))} beats on every page while the lid is steered, at most {1000 * max(slips):.0f} ms off"
    )


def spoken_seconds(lines):
    return sum(len(line.split()) for line in lines) / WORDS_A_SECOND


def in_turn(players, seed):
    chances, seconds = {name: random.Random(name) for name in players}, 0.0
    with Table("gifts", ",".join(players), seed=seed) as table:
        start = len(table.said)
        while table.running:
            table.send("roll" if table.ask.expect == "roll" else a_move(table.options, chances[table.ask.player]))
            seconds += THINKING_SECONDS
    return seconds + spoken_seconds(table.said[start:]), table.of("end")[0]["scores"]


def together(players, seed):
    """A round lasts as long as the table's words and then its slowest player."""
    chances, seconds = {name: random.Random(name) for name in players}, 0.0
    with Table("gifts", ",".join(players), seed=seed) as table:
        phones = {name: table.seat(name) for name in players}
        start = len(table.said)
        while table.running:
            heard = {name: phone.state["captions"][-1]["id"] for name, phone in phones.items()}
            phones[players[0]].tap("roll")
            own = dict.fromkeys(players, 0.0)
            for name, phone in phones.items():
                while table.running and phone.moves not in ([], ["roll"]):
                    phone.tap(a_move(phone.moves, chances[name]))
                    own[name] += THINKING_SECONDS
                lines = phone.state["captions"]
                own[name] += spoken_seconds(
                    one["text"] for one in lines if one["id"] > heard[name] and not one.get("overheard")
                )
                for other in phones.values() if table.running else ():
                    other.send({}, "/alive")
            seconds += THINKING_SECONDS + max(own.values())
    return seconds + spoken_seconds(table.said[start:]), table.of("end")[0]["scores"]


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["TABLEGHOST_HOME"] = home
        taps()
        countdown()
        games = [(*in_turn(PLAYERS[:4], seed), *together(PLAYERS[:4], seed)) for seed in range(GAMES)]
    slow, scores, quick, same = zip(*games, strict=True)
    shares = np.divide(quick, slow)
    print(f"{GAMES} games for four at {WORDS_A_SECOND} words a second and {THINKING_SECONDS:.0f} s a move:")
    print(
        f"{np.mean(slow) / 60:.1f} min in turn, {np.mean(quick) / 60:.1f} min together, equal scores: {scores == same}"
    )
    print(f"together takes {shares.mean():.1%} of the time, from {shares.min():.1%} to {shares.max():.1%}")


if __name__ == "__main__":
    main()
