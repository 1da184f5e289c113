"""What a player needs next can be seen without scrolling, on a small screen too."""

from functools import partial

import cv2
import numpy as np
import pytest
import tomli_w
from playwright.sync_api import expect

from assistant.menu.main import menu
from assistant.store.home import Home
from tests.support.gifts import PEBBLE
from tests.support.page import PATIENCE
from tests.support.tabletop import DESKTOP, PHONE, ZOOMED, playing, tabletop

pytestmark = pytest.mark.slow
expect.set_options(timeout=PATIENCE * 1000)
OUT_OF_SIGHT = """(all) => [...document.querySelectorAll(all)].filter((one) => {
    const { left, right, top, bottom } = one.getBoundingClientRect();
    const edges = [[left + 3, (top + bottom) / 2], [right - 3, (top + bottom) / 2]];
    edges.push([(left + right) / 2, top + 3], [(left + right) / 2, bottom - 3]);
    return !edges.every((point) => one.contains(document.elementFromPoint(...point)));
}).map((one) => one.textContent)"""
NEWEST_CAPTION_ENDS_IN_ITS_BOX = """() => {
    const box = document.querySelector("#captions");
    const line = [...box.querySelector("span:last-child").getClientRects()].at(-1);
    return line.top >= box.getBoundingClientRect().top && line.bottom <= box.getBoundingClientRect().bottom;
}"""


def hidden_moves(table):
    assert table.page.locator("#moves button").count()
    return table.page.evaluate(OUT_OF_SIGHT, "#moves button")


@pytest.mark.parametrize("viewport", [PHONE, *ZOOMED], ids=lambda one: str(one["width"]))
def test_go_is_in_view_under_the_cameras_picture(browser, viewport):
    with tabletop(browser, playing("ghost", table="virtual"), "de", viewport) as table:
        table.filmed = cv2.imencode(".jpg", np.full((72, 128, 3), 128, np.uint8))[1].tobytes()
        table.drawn()
        expect(table.page.locator("#camera img")).to_have_js_property("naturalWidth", 128)
        table.send(table.door(), table.door(right=False))
        table.drawn()
        assert table.options[0] == "go" and hidden_moves(table) == []
        assert table.page.evaluate(NEWEST_CAPTION_ENDS_IN_ITS_BOX) and (viewport != PHONE or table.flaws() == [])
        table.send("go")
        table.until(lambda: table.ask)
        table.drawn(after=0)
        assert table.page.evaluate(OUT_OF_SIGHT, "button.arrow") == []


def test_a_house_that_needs_no_die_is_shown_first_and_its_thanks_are_all_in_view(browser, tmp_path):
    (sheet := tmp_path / "pebble.toml").write_text(tomli_w.dumps(PEBBLE))
    with tabletop(browser, playing("gifts", "Ada", sheet=str(sheet), dice="told"), "de") as table:
        table.send("roll 1 3 5 6", "recruit Astrid 5", "harbour North", "visit 1 3")
        table.drawn()
        table.press('.cell[data-value$=",3"]')
        assert table.page.is_visible(".place-card") and table.of("move")[-1]["command"] == "visit 1 3"
        table.play("visit 3")
        table.play("yes")
        assert table.options == ["keep cookie", "keep muffin"] and hidden_moves(table) == []
        assert table.page.evaluate(NEWEST_CAPTION_ENDS_IN_ITS_BOX)
        for viewport in (*ZOOMED, DESKTOP):
            table.page.set_viewport_size(viewport)
            table.send("keep muffin", "undo")
            table.drawn()
            assert hidden_moves(table) == [], viewport


def test_moves_come_into_view_though_their_question_arrives_after_them(browser, tmp_path, monkeypatch):
    (sheet := tmp_path / "pebble.toml").write_text(tomli_w.dumps(PEBBLE))
    with tabletop(browser, playing("gifts", "Ada", sheet=str(sheet), dice="told"), viewport=ZOOMED[0]) as table:
        table.send("roll 1 3 5 6", "recruit Astrid 5", "harbour North", "visit 1 3", "visit 3", "yes", "keep muffin")
        table.drawn()
        table.page.evaluate("scrollTo(0, 0)")
        offer = table.screen.offer

        def offer_and_draw(*parts):
            offer(*parts)
            table.page.evaluate("(mark) => drawn(mark, 0)", table.screen.mark())

        monkeypatch.setattr(table.screen, "offer", offer_and_draw)
        table.send("undo")
        table.drawn()
        assert table.options == ["keep cookie", "keep muffin"] and hidden_moves(table) == []


def test_a_paper_players_totals_are_asked_under_their_own_heading(browser):
    with tabletop(browser, playing("gifts", paper=("Ben",), minutes=1)) as table:
        table.send("roll")
        table.wait(61)
        while table.ask.expect != "total":
            table.send("done" if "done" in table.options else table.options[0])
        table.drawn()
        assert "Ben" in table.page.text_content("h1") and not table.page.locator(".island").count()
        assert hidden_moves(table) == []


@pytest.mark.parametrize("by", ["key", "screen reader", "finger"])
def test_the_list_of_moves_stays_open_unless_a_finger_needs_the_sheet(browser, by):
    def is_open_after(*commands):
        table.send(*commands)
        table.drawn()
        return table.page.evaluate("document.querySelector('.placements').open")

    with tabletop(browser, playing("gifts", "Ada", dice="told")) as table:
        assert not is_open_after("roll 1 3 5 6")
        summary = table.page.locator(".placements > summary")
        toggle = {"key": lambda: summary.press("Enter"), "screen reader": lambda: summary.evaluate("it => it.click()")}
        toggle.get(by, summary.tap)()
        assert is_open_after()
        assert is_open_after(table.options[0]) == is_open_after("done", "yes", "roll 1 3 5 6") == (by != "finger")
        if by != "finger":
            toggle[by]()
            assert not is_open_after("done", "yes", "roll 1 3 5 6")
            toggle[by]()
            table.press('[data-act="die"]')
            assert not is_open_after(table.options[0])


@pytest.mark.parametrize("known", [(), ("Annegret", "Benedikt", "Charlotte", "Dominik", "Emilia", "Ferdinand")])
def test_the_questions_that_set_a_table_fit_a_phone(browser, home, known):
    for name in known:
        Home(home).change_needs(name, hints=True)
    with tabletop(browser, partial(menu, tools={}), "de") as table:
        for line in ("ghost", "player Fuchs", "Anna und Mia", "own"):
            table.send(line)
            table.drawn()
            assert table.flaws() == hidden_moves(table) == [], line
        assert table.ask.expect == "needs"


def test_every_picture_and_every_count_is_in_view_at_a_told_table(browser, home):
    Home(home).change_needs("Ben", blind=True)
    with tabletop(browser, playing("ghost", table="told", doors=8), "de") as table:
        assert table.ask.expect == "picture" and table.flaws() == hidden_moves(table) == []
        for door, picture in enumerate(table.options[1:8], 1):
            table.send(f"{'right' if door < 7 else 'wrong'} door {door} {picture}")
        table.send("go")
        table.until(lambda: table.ask)
        table.drawn()
        assert table.options[-1] == "balls 6" and table.flaws() == hidden_moves(table) == []
