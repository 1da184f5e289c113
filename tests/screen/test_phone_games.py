"""Phones in a real browser, at a table on the simulated clock where one player speaks."""

import contextlib
import re
from unittest import mock

import pytest
from playwright.sync_api import expect

from assistant.dialogue import Audience
from assistant.phones.mirror import Mirror
from assistant.phones.table import GONE_SECONDS
from assistant.screen import web as serving
from assistant.store.home import Home
from tests.support.evening import next_move
from tests.support.page import PATIENCE
from tests.support.phone_browser import BlindBrowsing, Browsing
from tests.support.phones import Table
from tests.support.speech import VoicePlayer

expect.set_options(timeout=PATIENCE * 1000)


class SpokenTable(Table, VoicePlayer):
    def die(self):
        """No page hears a last word, and nothing more is written."""
        with (
            mock.patch.object(serving, "_LAST_WORDS_SECONDS", 0),
            mock.patch("assistant.phones.page.PhonePage.end"),
        ):
            self.close()


def waiting_move(table, phones):
    """Who moves next, and how: one placement a round, for a short game."""
    asked = table.of("ask")[-1]
    if not asked.get("waiting"):
        return asked["player"], "done" if asked["expect"] == "steer" else next_move(table)
    player = next((one for one in asked["waiting"] if one in phones), table.ask.player)
    own = asked["waiting"][player]
    since_the_roll = table.events[table.events.index(table.of("roll")[-1]) :] if table.of("roll") else table.events
    placed = any(event["event"] == "move" and event["player"] == player for event in since_the_roll)
    return player, "done" if placed and "done" in own["options"] else own["options"][0]


def play_on(table, phones, reached):
    for _ in range(400):
        if reached():
            return
        if table.ask is None:
            table.wait(1)
            continue
        player, command = waiting_move(table, phones)
        if player in phones:
            phones[player].play(command)
            continue
        for phone in phones.values():
            phone.be_there()
        table.say(command)
    raise AssertionError("the game does not get there")


@contextlib.contextmanager
def told_each_fact_once(phone):
    table, facts, pass_on = phone.table, [], Mirror.pass_on

    def noting(mirror, say):
        if not say.passing and say.to in (None, Audience.EVERYONE, Audience.PHONES):
            facts.append(say.text)
        pass_on(mirror, say)

    phone.drawn()
    lines, events = len(phone.reader.heard), len(table.events)
    with mock.patch.object(Mirror, "pass_on", noting):
        yield
    phone.drawn()
    heard, kinds = " ".join(phone.reader.heard[lines:]), [event["event"] for event in table.events[events:]]
    assert facts and [fact for fact in facts if fact and heard.count(fact) != " ".join(facts).count(fact)] == []
    assert len(re.findall(r"Door \d+: ", heard)) == kinds.count("door")
    assert len(re.findall(r"\d, \d, \d and \d", heard)) == kinds.count("roll")


GAMES = {"gifts": {"sheet": "small", "minutes": 5}, "ghost": {"table": "virtual", "countdown": "off", "doors": 3}}


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_blind_player_a_switch_a_finger_and_a_voice_finish_across_a_stall_a_pause_and_a_kill(browser, home, game):
    def moves(more):
        goal = len(table.of("door") + table.of("move")) + more
        return lambda: len(table.of("door") + table.of("move")) >= goal

    Home(home).change_needs("Ben", blind=True)
    Home(home).change_needs("Cem", input="one-switch")
    with contextlib.ExitStack() as stack:
        table = SpokenTable(game, "Ada,Ben,Cem,Dora", driver={"live": True}, **GAMES[game]).__enter__()
        stack.callback(lambda: table.close())
        phones = {name: Browsing(stack, browser, table, name, name == "Cem").join() for name in ("Cem", "Dora")}
        ben = phones["Ben"] = BlindBrowsing(stack, browser, table, "Ben").join()
        ben.hears("This is Ben's seat.")
        with told_each_fact_once(ben):
            play_on(table, phones, moves(3))
            play_on(table, phones, lambda: ben.seat.has_a_move)
            with ben.cut_off():
                table.wait(GONE_SECONDS + 4)
                assert not table.stage.phones.has("Ben")
                play_on(table, {name: phones[name] for name in ("Cem", "Dora")}, moves(1))
            ben.be_there()
            table.send("pause", "continue")
            play_on(table, phones, moves(2))
            play_on(table, phones, lambda: ben.seat.has_a_move)
        for news in ("The table does not answer.", "Ben's phone is back.", "is paused", "The game goes on."):
            assert ben.heard.count(news) == 1, news

        question, lines = ben.seat.seat.host.ask.prompt, len(ben.reader.heard)
        table.die()
        expect(ben.page.locator("#notice")).to_contain_text("will come back by itself")
        table = SpokenTable(driver={"live": True}).__enter__()
        for phone in phones.values():
            phone.table = table
            phone.be_there()
        ben.until(lambda: re.search(f"This is Ben's seat.*{re.escape(question)}", " ".join(ben.reader.heard[lines:])))
        with told_each_fact_once(ben):
            table.wait(60 * GAMES[game].get("minutes", 0))
            play_on(table, phones, lambda: table.of("end"))

        assert not table.of("refused") and len(table.of("door") + table.of("move")) >= 3
        for phone in phones.values():
            phone.drawn()
            expect(phone.page.locator("h1")).to_contain_text(table.of("end")[0]["winners"][0])
