"""The page in a real browser, shown one thing at a time."""

import base64

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from assistant.dialogue import Choice, Key, Press, Show, Switch, Typed
from assistant.games.ghost.rules.box import VIRTUAL
from tests.support.page import PATIENCE, violations, visiting

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
def page(browser, screen):
    with visiting(browser, screen.url) as page:
        yield page


def choices(*commands):
    return tuple(Choice(None, command, f"say {command}") for command in commands)


def say(screen, text):
    screen.event({"event": "say", "text": text})


def ask(screen, **more):
    screen.event({"event": "ask", "player": None, **more})


def test_focus_survives_updates_and_never_lands_on_another_move(screen, page):
    screen.offer(choices("one", "two", "three"), (), False)
    button = page.get_by_role("button", name="say two")
    button.focus()
    screen.offer(choices("three", "two", "four"), (), False)
    page.get_by_role("button", name="say four").wait_for()
    expect(button).to_be_focused()
    screen.offer(choices("five"), (), False)
    expect(page.locator("#moves")).to_be_focused()


@pytest.mark.slow
def test_a_long_list_is_folded_by_its_groups(screen, page):
    screen.offer(
        [Choice(None, f"m {n}", f"move {n}", group=("Few" if n < 3 else "Many",)) for n in range(20)], (), False
    )
    expect(page.get_by_role("heading", name="Few")).to_be_visible()
    expect(page.locator(".legal button:visible")).to_have_count(3)
    page.get_by_text("Many").click()
    expect(page.locator(".legal button:visible")).to_have_count(20)
    assert min(button.bounding_box()["height"] for button in page.locator("#moves button").all()) >= 44


def test_a_screen_reader_is_told_only_while_the_narrator_is_not_heard(screen, page):
    say(screen, "Door five: the owl.")
    expect(page.locator("#captions")).to_have_text("Door five: the owl.")
    expect(page.locator("#announcer")).to_be_empty()
    ask(screen)
    screen.event({"event": "device", "device": "speaker", "working": False})
    say(screen, "The <b>speaker</b> is gone.")
    expect(page.locator("#announcer")).to_have_text("The <b>speaker</b> is gone.")
    expect(page.locator("#captions")).to_have_text("The <b>speaker</b> is gone.")


def test_a_question_that_takes_a_switch(screen, page, inputs):
    screen.offer(choices("left", "right", "tip"), (), False)
    ask(screen, switch=True)
    say(screen, "Go.")
    expect(page.locator("#captions")).to_have_text("Go.")
    page.get_by_role("button", name="say left").click()
    page.keyboard.press("ArrowUp")
    page.locator("#table").click()
    page.get_by_role("button", name="say left").click()  # the pointer of a switch may rest anywhere
    assert [inputs.get(timeout=PATIENCE) for _ in range(4)] == [Press("left"), Key("up"), Switch(), Switch()]


@pytest.mark.slow
def test_naming_a_motif_beside_the_cameras_view(screen, page, inputs, pictures):
    image = np.full((48, 64, 3), 128, np.uint8)
    card = f"data:image/png;base64,{base64.b64encode(cv2.imencode('.png', image)[1]).decode()}"
    pictures.append(cv2.imencode(".jpg", image)[1].tobytes())
    screen.show(Show({"kind": "naming", "picture": card, "name": "picture B", "named": False, "number": 2, "of": 13}))
    screen.offer(choices("next"), (), True)
    for name in ("Picture 2 of 13", "What the camera sees"):
        expect(page.get_by_role("img", name=name)).to_have_js_property("naturalWidth", 64)
    page.get_by_label("Type your answer").press_sequentially("the owl\n")
    assert inputs.get(timeout=PATIENCE) == Typed("the owl")
    page.get_by_label("Type your answer").fill("the bell")
    page.get_by_role("button", name="say next").click()
    assert [inputs.get(timeout=PATIENCE) for _ in range(2)] == [Typed("the bell"), Typed("next")]
    assert violations(page) == []
    pictures.append(None)
    expect(page.locator("#camera")).to_be_hidden()


def test_every_virtual_motif_has_a_picture(page):
    assert all(page.locator(f"#table use[href='#{motif}']").bounding_box()["width"] > 30 for motif in VIRTUAL)


@pytest.mark.slow
def test_the_forms_follow_the_system_and_are_remembered(browser, screen):
    def look():
        return page.evaluate("[document.getAnimations().length, getComputedStyle(document.body).backgroundColor]")

    with visiting(browser, screen.url, reduced_motion="reduce", contrast="more") as page:
        assert look() == [0, "rgb(0, 0, 0)"]
        page.get_by_role("button", name="More").click()
        page.get_by_text("Contrast, motion").click()
        page.uncheck("#still")
        page.reload()
        assert look() == [1, "rgb(0, 0, 0)"]


@pytest.mark.slow
def test_axe_would_notice_a_violation(page):
    page.evaluate("document.querySelector('#text').after(document.createElement('input'))")
    assert [rule for rule, _ in violations(page)] == ["label"]
