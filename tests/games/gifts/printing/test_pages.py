import itertools

import numpy as np
import pypdfium2
import pytest

from assistant.games.gifts.island.wall import TILE
from assistant.games.gifts.printing import pen
from assistant.games.gifts.printing.island import Island
from assistant.games.gifts.printing.pages import missing_letters, render
from assistant.games.gifts.sheets import load_sheet, sheet_from_data
from assistant.words import Words
from tests.support.program import tableghost
from tests.support.sheets import NAMES, SAMPLE, made_up_sheet


def texts(pdf):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(pdf)]


def layout_of(sheet):
    return Island(sheet, "en", 500, 700, large=False).layout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shape", "size"),
    [("map", 1), ("map", 25), ("map", 60), ("chain", 60), ("star", 20), ("tangle", 30), ("complete", 7)],
)
def test_no_place_overlaps_another_or_lies_on_a_link(shape, size):
    sheet = sheet_from_data(made_up_sheet(size, shape))
    layout = layout_of(sheet)
    half = np.array(TILE) / 2
    centres = {node: np.array(centre) for node, centre in layout.centres.items()}
    assert set(centres) == {"West", "East", *range(1, size + 1)}
    assert all((c >= half).all() and (c + half <= (layout.width, layout.height)).all() for c in centres.values())
    assert all((abs(a - b) > 2 * half).any() for a, b in itertools.combinations(centres.values(), 2))
    links = {frozenset((place.number, other)) for place in sheet.places for other in place.next_to}
    links |= {frozenset((harbour.name, *harbour.next_to)) for harbour in sheet.harbours}
    assert set(map(frozenset, layout.paths)) == links
    for ends, path in layout.paths.items():
        assert (path[0], path[-1]) == tuple(layout.centres[end] for end in ends)
        points = np.concatenate([np.linspace(a, b, 200) for a, b in itertools.pairwise(path)])
        for node in centres.keys() - set(ends):
            assert (abs(points - centres[node]) > half + 0.05).any(axis=1).all(), f"{ends} touches {node}"
    if shape in ("map", "chain"):
        assert layout.tangles <= 2


@pytest.mark.slow
def test_harbours_lie_where_their_names_say():
    layout = layout_of(load_sheet("standard"))
    assert layout.centres["North"][1] < layout.height / 3 < 2 * layout.height / 3 < layout.centres["South"][1]
    assert layout.centres["West"][0] < layout.width / 3


@pytest.mark.parametrize(("paper", "size", "lang"), [("a4", (595, 842), "en"), ("letter", (612, 792), "de")])
def test_the_standard_island_takes_two_pages(paper, size, lang):
    sheet = load_sheet("standard")
    pdf = render(sheet, Words(lang), paper)
    assert [tuple(map(round, page.get_size())) for page in pypdfium2.PdfDocument(pdf)] == [size, size]
    tracks, island = texts(pdf)
    assert all(viking.called(lang) in tracks for viking in sheet.vikings)
    assert all(f"{place.number} {place.called(lang)}" in island for place in sheet.places)


@pytest.mark.parametrize("large", [False, True])
def test_every_die_gift_and_joy_is_drawn_once(large, monkeypatch):
    drawn, draw = [], pen.symbol
    monkeypatch.setattr(pen, "symbol", lambda canvas, name, *at: (drawn.append(name), draw(canvas, name, *at)))
    sheet = load_sheet("standard")
    render(sheet, Words("en"), large=large)
    things = (*sheet.vikings, *sheet.places)
    assert sorted(name for name in drawn if isinstance(name, int)) == sorted(die for t in things for die in t.dice)
    assert drawn.count("gift") == sum(thing.gifts for thing in things)
    assert drawn.count("joy") == sum(place.joy for place in sheet.places) + 1  # and once in the score


def test_large_print_shows_latin_names_and_markup_as_they_are():
    data = made_up_sheet(30, "chain") | {"name": "<b>A & B</i>"}
    sheet = sheet_from_data(data)
    pdf = render(sheet, Words("en"), large=True)
    text = " ".join(texts(pdf))
    assert all(name in text for name in (*NAMES, "Guðrún", "<b>A & B</i>"))
    assert missing_letters(sheet, "en") == []
    assert missing_letters(sheet_from_data(data | {"name": "島"}), "en") == ["島"]
    page = pypdfium2.PdfDocument(pdf)[0].get_textpage()
    first, _ = page.search("Slots for thanks").get_next()
    assert pypdfium2.raw.FPDFText_GetFontSize(page, first) >= 18


@pytest.mark.slow
@pytest.mark.parametrize(("large", "size"), [(False, 500), (True, 62)])
def test_a_sheet_at_the_limits_is_printed_as_a_list(large, size):
    data = made_up_sheet(size, "star")
    data["viking"][0] |= {"name": "W" * 40, "dice": [6] * 40, "gifts": 99, "slots": 99}
    data["place"][1] |= {"dice": [1] * 40, "gifts": 99, "thanks": ["milk"] * 40, "joy": 99}
    text = " ".join(texts(render(sheet_from_data(data), Words("en"), "letter", large)))
    assert "no map" in text and f"House {size}" in text


@pytest.mark.slow
def test_the_commands(tmp_path):
    mine = tmp_path / "mine.toml"
    mine.write_bytes(SAMPLE.read_bytes())
    assert "2 Vikings, 1 harbour and 3 places" in tableghost("sheet", "check", mine, cwd=tmp_path).stdout
    assert tableghost("sheet", "print", mine, "--large", "--lang", "de", cwd=tmp_path).returncode == 0
    assert "Doppelt" in " ".join(texts(tmp_path / "moewenfels-large.pdf"))
    refused = tableghost("sheet", "print", mine, "--out", mine, cwd=tmp_path)
    assert refused.returncode == 1 and mine.read_bytes() == SAMPLE.read_bytes()
    mine.write_bytes(SAMPLE.read_bytes().replace(b"[2, 5]", b"[2, 7]"))
    failed = tableghost("sheet", "check", mine, cwd=tmp_path)
    assert (failed.returncode, failed.stdout) == (1, "")
    assert failed.stderr.splitlines() == ["Viking Astrid has a die of 7; use 1 to 6."]


@pytest.mark.slow
def test_several_faults_are_one_sentence_unless_all_are_asked_for(tmp_path):
    mine = tmp_path / "mine.toml"
    mine.write_bytes(SAMPLE.read_bytes().replace(b"[2, 5]", b"[2, 7]").replace(b"slots", b"slotz"))
    one, every = (tableghost("sheet", "check", mine, *flags, cwd=tmp_path) for flags in ((), ("--all",)))
    assert (one.returncode, every.returncode, one.stderr.count("."), one.stderr.count("\n")) == (1, 1, 1, 1)
    assert "--all" in one.stderr and "die of 7" in every.stderr and "slotz" in every.stderr
