import http.client
import json
import re
import subprocess
import sys
from urllib.parse import urlsplit

import psutil
import pytest

from assistant.dialogue import Choice, Key, Press, Switch, Typed
from assistant.games.ghost.rules.box import VIRTUAL
from tests.support.page import PATIENCE, Program

DOORS = (Choice(None, "door 1", "door one"), Choice(None, "door 2", "door two"))
HELP = (Choice(None, "help", "help"),)


def fetch(url, body=None, **headers):
    parts = urlsplit(url)
    connection = http.client.HTTPConnection(parts.netloc, timeout=PATIENCE)
    sent = body if body is None or isinstance(body, bytes) else json.dumps(body)
    headers = {"Content-Type": "application/json", "Connection": "close"} | headers
    connection.request("GET" if body is None else "POST", parts.path, sent, headers)
    return connection.getresponse()


def status(url, body=None, **headers):
    with fetch(url, body, **headers) as response:
        return response.status


def until_asked(stream, after=0):
    """The messages up to the next question that has choices, and that question."""
    messages = []
    for line in stream:
        if line.startswith(b"data: "):
            messages.append(json.loads(line[6:]))
            question = messages[-1].get("question")
            if question and question["choices"] and question["id"] > after:
                return messages, question
    return messages, None


def test_it_listens_on_loopback_only(screen):
    port = urlsplit(screen.url).port
    listening = [
        c.laddr.ip for c in psutil.Process().net_connections() if c.status == "LISTEN" and c.laddr.port == port
    ]
    assert listening == ["127.0.0.1"]


@pytest.mark.parametrize(
    ("path", "body"), [("", None), ("main.js", None), ("camera", None), ("events", None), ("input", {"key": "up"})]
)
def test_another_sites_requests_are_refused(screen, inputs, path, body):
    own = urlsplit(screen.url)
    origin = f"http://{own.netloc}"
    refused = [
        status(screen.url + path, body, Host=f"example.test:{own.port}"),
        status(screen.url + path, body, Origin="http://example.test"),
        status(screen.url + path, body, Origin="http://127.0.0.1:1"),
        status(screen.url + path, body, Origin="null"),
        status(f"{origin}/{path}", body),
        status(f"{screen.url[:-2]}/{path}", body),
    ]
    assert refused == [403] * 6 and inputs.empty()
    assert status(screen.url + path, body, Origin=origin) in (200, 204)


def test_only_the_pages_own_files_are_served_and_under_a_strict_policy(screen):
    with fetch(screen.url) as page:
        policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
    assert {status(screen.url + name) for name in ("../server.py", "..%2Fserver.py", "index.html", "%00")} == {404}


def test_a_press_names_its_question(screen, inputs):
    screen.offer(DOORS, HELP, False)
    with fetch(screen.url + "events") as stream:
        _, question = until_asked(stream)
    for item in ({"command": "door 1"}, {"control": "a die", "kind": "quick"}, {"switch": "choose", "item": "door"}):
        assert status(screen.url + "input", item | {"question": question["id"]}) == 204
    assert list(inputs.queue) == [Press("door 1"), Press("a die", "quick"), Switch()]
    assert all(press.current() for press in inputs.queue) and inputs.queue[-1].item == "door"
    screen.offer(DOORS, HELP, False)
    assert not any(press.current() for press in inputs.queue)


def test_inputs_arrive_and_nonsense_does_not(screen, inputs):
    for nonsense in ({"key": "F1"}, {"switch": 1}, {"text": 5}, {"command": "door 1"}, [], b"{", b"\xff", b"[" * 9000):
        assert status(screen.url + "input", nonsense) == 400
    assert status(screen.url + "input", {"text": "x" * 20_000}) == 413
    for sent in ({"key": "talk"}, {"switch": "next"}, {"text": "Zoë \ud800"}):
        status(screen.url + "input", sent)
    assert list(inputs.queue) == [Key("talk"), Switch("next"), Typed("Zoë ?")]


def test_hidden_cards_never_reach_the_browser():
    """A card that the narrator has not yet named appears in no message, and a closed door holds none."""
    with Program("play", "ghost", "--players", "Ada,Ben", "--table", "virtual", "--seed", "3") as game:
        url, question, views = game.next("screen")["url"], {"id": 0}, []
        with fetch(url + "events") as stream:
            for door in range(1, 5):
                messages, question = until_asked(stream, question["id"])
                if game.next("ask")["expect"] != "door":
                    break
                public = " ".join(event["motif"] for event in game.of("door") + game.of("target"))
                hidden = [motif for motif in VIRTUAL if motif not in public]
                assert hidden and not re.search(rf"\b({'|'.join(hidden)})\b", json.dumps(messages))
                views += [message["view"] for message in messages if "view" in message]
                status(url + "input", {"text": f"door {door}"})
    assert any(view["last"] for view in views)
    closed = [door for view in views for door in view["doors"] if not door["open"]]
    assert all(door == {"number": door["number"], "open": False, "motif": None, "right": None} for door in closed)


def test_the_map_costs_nothing_until_a_page_is_open():
    script = (
        "import sys; from assistant.screen.table_page import Screen; from assistant.words import Words\n"
        "from assistant.games.gifts import sheets, view; from assistant.games.gifts.rules.rounds import State\n"
        "screen = Screen(Words('en'), print, bytes, False, {})\n"
        "screen.show(view.show(State(sheets.load_sheet('small')), 'en')); screen.close()\n"
        "print('assistant.games.gifts.island.layout' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
