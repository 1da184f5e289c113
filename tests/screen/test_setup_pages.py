"""Naming pictures and entering a sheet, on the page."""

import pytest
from playwright.sync_api import expect

from assistant.games.ghost.setup.motif_names import name_motifs
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.gifts.sheets.entry.draft import enter_sheet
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
