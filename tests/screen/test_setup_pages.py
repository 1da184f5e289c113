"""Naming pictures, entering a sheet and reading a record, on the page."""

from functools import partial

import pytest
from playwright.sync_api import expect

from assistant.games.ghost.setup.motif_names import name_motifs
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.gifts.sheets.entry.draft import enter_sheet
from assistant.menu.profiles import edit
from tests.support.ghost import Game
from tests.support.page import violations
from tests.support.sample import named_sample
from tests.support.tabletop import TABLET, tabletop


@pytest.mark.slow
def test_a_name_in_the_field_belongs_to_the_picture_that_it_was_typed_for(browser, home):
    named_sample().save(Calibration.path(home))
    with tabletop(browser, name_motifs, viewport=TABLET) as table:
        field = table.page.get_by_label("Type your answer")
        table.play("next")
        field.fill("Hedwig")
        table.touch('[data-command="back"]')
        table.take_press(), table.take_press()
        table.drawn()
        expect(field).to_have_value("")
        assert table.views[-1]["number"] == 1
        field.fill("left behind")
        table.send("repeat")
        table.drawn()
        expect(field).to_have_value("left behind")
        table.send("next")  # as by voice, or when the camera sees another card
        table.drawn()
        expect(field).to_have_value("")
        assert Calibration.of(home).names == {**named_sample().names, 1: "Hedwig"}
        table.play("undo")
        assert Calibration.of(home).names == named_sample().names


@pytest.mark.slow
def test_each_card_in_a_sheets_review_shows_all_its_links(browser):
    with tabletop(browser, enter_sheet, viewport=TABLET) as table:
        table.send("Ring", "1", "Leif", "1", "1", "1", "3", "road", "1", "2", "3", "road", "1", "3", "road", "1")
        table.send("1", "Bay", "1", "done", "none")
        table.drawn()
        expect(table.page.locator(".place-card small")).to_contain_text(["1, 2", "1, 3", "2, 3"])
        assert violations(table.page) == []


@pytest.mark.slow
def test_a_record_is_drawn_on_request_with_its_name_as_text(browser):
    name = "<b>Mia</b>"
    for doors in (1, 2):
        Game(name, doors=doors, preview=True).find(doors)
    with tabletop(browser, partial(edit, name=name), viewport=TABLET) as table:
        expect(table.page.locator(".record")).to_have_count(0)
        table.play("results")
        expect(table.page.locator("h1")).to_have_text(f"{name}'s record")
        expect(table.page.locator(".record tbody tr")).to_contain_text(["1/1", "2/2"])
        assert violations(table.page) == []
