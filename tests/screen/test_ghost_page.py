"""What the page shows a child who cannot read."""

import pytest
from playwright.sync_api import expect

from assistant.store.home import Home
from tests.support.page import violations
from tests.support.tabletop import playing, tabletop


@pytest.mark.slow
def test_each_result_is_shown_before_the_turn_is_handed_over(browser, home):
    Home(home).change_needs("Ada", child=True, picture="fox")
    Home(home).change_needs("Ben", picture="panda")
    with tabletop(browser, playing("ghost", cards=6, cooperative=True, hints=True)) as table:
        page = table.page
        expect(page.locator(".first-tap")).to_be_visible()
        assert table.flaws() == [] and violations(page) == []
        table.play("hint")
        expect(page.locator(".door.lit")).to_have_count(3)

        sought = page.get_attribute(".clock-window use", "href")
        table.play(table.door(right=False), after=0)
        assert (page.get_attribute(".clock-window use", "href"), page.inner_text("h1")) == (sought, "Ada’s turn")
        assert page.get_attribute(".door.open .verdict use", "href") == "#cross"
        table.drawn()
        assert (page.get_attribute(".handover use", "href"), page.inner_text("h1")) == ("#panda", "Ben’s turn")
        table.drawn()
        expect(page.locator(".handover, .door.open, .first-tap")).to_have_count(0)

        table.play(table.door())
        table.play(table.door(right=False))
        table.play("go")
        table.until(lambda: table.ask)
        table.drawn(after=0)
        expect(page.locator(".first-tilt")).to_be_visible()
        assert "arrow keys" not in table.transcript
        table.until(lambda: table.of("sunk"))
        table.drawn(after=0)
        (sunk,) = table.of("sunk")
        expect(page.locator(".lid")).to_be_visible()
        expect(page.locator(".dropped")).to_have_count(sunk["balls"])
        expect(page.locator('[data-key="lid"] .balls-left .art')).to_have_count(sunk["left"])
