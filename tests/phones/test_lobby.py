"""Who gets in from the network, and how much anyone may ask."""

import json
import logging
import socket
from types import SimpleNamespace

import pytest

from assistant.dialogue import Problem
from assistant.phones import gate
from assistant.phones.addresses import home_address, listen
from assistant.phones.phone import MOST_REQUESTS, MOST_STREAMS
from assistant.screen import web as serving
from assistant.screen.invitation import CODE_SECONDS, qr_code
from assistant.store import log, paths
from tests.support.phones import Client, Table

PRIVATE = ("/events", "/main.js", "/gifts/game.js", "/camera")


@pytest.fixture
def table():
    with Table("gifts", "Ottilie,Ben", sheet="small") as table:
        yield table


def wrong(table):
    return f"{(int(table.code) + 1) % 10_000:04}"


def test_before_approval_a_device_learns_nothing(table):
    stranger, waiting = Client(table.url), table.knocking()
    for device in (stranger, waiting):
        answers = [device.request(path) for path in ("/", "/join.js", *PRIVATE)]
        answers += [device.request(path, {"text": "roll"}) for path in ("/alive", "/input")]
        assert [status for status, _ in answers] == [200, 200, 403, 403, 403, 403, 200, 403]
        assert "Ottilie" not in str(answers)
    table.send("nobody")
    assert json.loads(waiting.request("/alive", {})[1]) == {"state": "out"}


def test_a_member_gets_the_page_but_no_camera_and_no_other_file(table):
    ben = table.seat("Ben")
    assert ben.request("/gifts/game.js")[0] == 200
    assert {ben.request(path)[0] for path in ("/camera", "/index.html", "/../lobby.py", "/gifts/..%2fgame.py")} == {404}


def test_a_code_expires_and_a_new_one_ends_the_old(table):
    old = table.code
    table.wait(CODE_SECONDS)
    assert Client(table.url).knock(old)[0] == 410
    while table.code == old:
        table.send("join with a phone")
    assert [Client(table.url).knock(code)[0] for code in (old, table.code)] == [403, 200]


def test_guesses_are_limited_for_each_address(table):
    guesser = Client(table.url)
    assert {guesser.knock(wrong(table))[0] for _ in range(gate.MOST_WRONG_A_MINUTE)} == {403}
    assert guesser.knock(table.code)[0] == 429
    table.wait(61)
    assert guesser.knock(table.code)[0] == 200


def test_guesses_from_many_addresses_void_the_code():
    door = gate.Gate(lambda: 0.0)
    code = door.new_code()
    for n in range(gate.MOST_WRONG):
        with pytest.raises(gate.Refused, match="wrong"):
            door.knock("none", "en", f"address {n}")
    with pytest.raises(gate.Refused, match="expired"):
        door.knock(code, "en", "another")


def test_only_a_few_may_wait_and_not_for_ever(table):
    statuses = [Client(table.url).knock(table.code)[0] for _ in range(gate.MOST_WAITING + 1)]
    assert statuses == [200] * gate.MOST_WAITING + [503]
    table.wait(gate.KNOCK_SECONDS + 1)
    table.send("Ben")
    assert "That phone has stopped waiting. Please send the code from it again." in table.said
    assert not table.stage.phones.phones


def test_the_number_of_devices_is_limited(table):
    for _ in range(gate.MOST_PHONES):
        table.seat("guest")
    assert Client(table.url).knock(table.code)[0] == 503


def test_a_device_that_floods_is_cut_off_and_others_are_not(table):
    ben, guest = table.seat("Ben"), table.seat("guest")
    statuses = [ben.request("/input", {"key": "other"})[0] for _ in range(MOST_REQUESTS + 1)]
    assert (statuses[-2:], guest.request("/alive", {})[0]) == ([204, 429], 200)


def test_a_long_request_is_refused(table):
    with table.seat("Ben").open("/input", b"", **{"Content-Length": str(serving.MAX_REQUEST + 1)}) as response:
        assert response.status == 413


@pytest.mark.slow
def test_a_new_stream_ends_the_devices_oldest_and_removal_ends_them_all(table):
    ben, streams = table.seat("Ben"), []
    for _ in range(MOST_STREAMS + 1):
        streams.append(ben.open("/events"))
        assert b'"seat":"Ben"' in streams[-1].readline()
    streams[0].read()
    assert all(stream.readline() for stream in streams[1:])
    table.send("remove a phone", "Ben")
    assert not any(b"removed" in stream.read() for stream in streams[1:])


@pytest.mark.parametrize(
    "header", [{"Host": "rebound.example"}, {"Origin": "http://other.example"}, {"Origin": "null"}]
)
def test_host_and_origin_are_checked(table, header):
    ben = table.seat("Ben")
    assert ben.request("/input", {"text": "help"}, **header)[0] == 403
    assert Client(table.url).request("/knock", {"code": table.code, "lang": "en"}, **header)[0] == 403


@pytest.mark.parametrize("body", [b"{", b"[" * 5000, {"code": 1234, "lang": "en"}, {"code": "1", "lang": "../x"}, []])
def test_a_malformed_knock_is_refused(table, body):
    assert Client(table.url).request("/knock", body)[0] == 400


def test_the_token_is_hidden_from_scripts_and_reaches_no_file_or_event(table, monkeypatch):
    handler = log.keep_log(paths.home())
    try:
        with Client(table.url).open("/knock", {"code": table.code, "lang": "en"}) as response:
            assert "HttpOnly" in response.getheader("Set-Cookie")
        table.wait(0.1)
        table.send("nobody")
        ben = table.seat("Ben")
        monkeypatch.setattr(serving, "Press", lambda *_: 1 / 0)
        assert ben.send({"command": "roll", "question": 1}) == 500
    finally:
        logging.getLogger("assistant").removeHandler(handler)
        handler.close()
    written = b"".join(file.read_bytes() for file in paths.home().rglob("*") if file.is_file())
    assert b"ZeroDivisionError" in written
    assert ben.cookie.partition("=")[2] not in written.decode() + str(table.events)


def test_the_qr_code_holds_the_address_and_the_code():
    import cv2
    import numpy as np

    squares = np.array(list(qr_code("http://192.168.1.20:4040/", "0815").matrix_iter(scale=6)), np.uint8)
    assert cv2.QRCodeDetector().detectAndDecode(255 - 255 * squares)[0] == "http://192.168.1.20:4040/#0815"


def adapters(**addresses):
    return [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in addresses.items()]


def test_the_home_network_is_told_from_others():
    others = {
        "lo": "127.0.0.1",
        "docker0": "192.168.99.1",
        "eth0": "169.254.1.1",
        "ppp0": "8.8.4.4",
        "six": ("fe80::1", 0, 0),
    }
    assert home_address(adapters(**others, eth1="10.0.0.5", wlan0="192.168.1.20"), None) == "192.168.1.20"
    assert home_address(adapters(bridge100="192.168.64.1", en0="10.0.0.5"), "10.0.0.5") == "10.0.0.5"
    assert home_address(adapters(wg0="10.8.0.2", en0="172.16.0.5"), "10.8.0.2") == "172.16.0.5"
    with pytest.raises(Problem, match="no_network"):
        home_address(adapters(**others), "8.8.4.4")


@pytest.mark.parametrize("address", ["0.0.0.0", "kitchen", "127.0.0.1:port", "127.0.0.1:70000", "::1"])
def test_a_bad_address_is_named(address):
    with pytest.raises(Problem, match="bad_address"):
        listen(address, None)


def test_the_last_port_is_taken_again_unless_it_is_busy():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with listen("127.0.0.1", port) as listener:
            assert listener.getsockname()[1] != port
        with pytest.raises(Problem, match="cannot_listen"):
            listen(f"127.0.0.1:{port}", None)
    with listen("127.0.0.1", port) as listener:
        assert listener.getsockname()[1] == port
