"""The box that a family prints, from its PDF to a refereed turn. Every picture is rendered."""

import re
from functools import partial

import cv2
import numpy as np
import pypdfium2
import pytest
from click.testing import CliRunner

from assistant.dialogue import Problem
from assistant.games.ghost.commands.box import command
from assistant.games.ghost.game import GAME as game
from assistant.games.ghost.rules.box import VIRTUAL
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.learn.all_parts import NEEDED
from assistant.games.ghost.vision.learn.holes import learn_holes
from assistant.games.ghost.vision.learn.printed import with_empty_lid
from assistant.games.ghost.vision.learn.stored import box_of
from assistant.games.ghost.vision.learn.trial import try_lid
from assistant.games.ghost.vision.photo import PhotoReader
from assistant.menu.main import menu
from assistant.store.home import Home
from assistant.vision.pictures import decode
from assistant.words import Words
from tests.support.filming import FilmEyes, play_on
from tests.support.ghost import Game
from tests.support.hosting import Driver
from tests.support.kits import calibration, paper
from tests.support.kits.scene import KitScene
from tests.support.sample import named_sample
from tests.support.scenes import Ghost, Pose, Scene
from tests.support.sightings import Tally

pytestmark = pytest.mark.slow
FPS = 6


def kindly(seed=1, **chosen):
    return KitScene.random(seed, **{"size": (960, 540), "tilt": 15, "lid_size": (190, 240)} | chosen)


@pytest.mark.parametrize(("lang", "size"), [("en", "a4"), ("de", "letter")])
def test_six_pages_keep_clear_of_the_margins_and_say_all(tmp_path, home, lang, size):
    assert not CliRunner().invoke(command, ["--out", str(tmp_path), "--paper", size, "--lang", lang]).exit_code
    document, words = pypdfium2.PdfDocument(next(tmp_path.glob("*.pdf"))), Words(lang)
    assert len(document) == 6 and Calibration.printed_path(home).exists()
    for page in document:
        inked = np.argwhere(page.render(scale=25.4 / 72).to_numpy()[..., :3].min(axis=2) < 240)  # in millimetres
        assert inked.min() >= 8 and (inked.max(axis=0) <= np.multiply(page.get_size()[::-1], 25.4 / 72) - 8).all()
    text = " ".join(document[0].get_textpage().get_text_range().split())
    assert all(step in text for step in words.data("ghost_kit.step").values())


def test_a_file_that_is_no_pdf_is_not_overwritten(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    assert isinstance(CliRunner().invoke(command, ["--out", str(notes)]).exception, Problem)
    assert notes.read_text() == "mine"


def test_the_narrator_reads_the_instructions_step_by_step():
    table = Driver(game.tools["print"])
    table.send("yes", "next", "next", "back")
    assert table.ask.prompt.startswith("Step 1. Glue page 3")
    table.send(*["next"] * 8)
    assert "rubber bands" in table.ask.prompt


def test_what_the_camera_knows_is_what_the_pdf_shows(home):
    """If this fails, boxes that were printed before may no longer be read: see `kit_measures.py`."""
    known, drawn = Calibration.of_printed(home), calibration.drawn()
    assert known.layout.box.doors == drawn.layout.box.doors
    for name, picture in known.pictures.items():
        assert cv2.absdiff(decode(picture), decode(drawn.pictures[name])).mean() < 3, name


@pytest.mark.parametrize(("seed", "grey", "mirrored"), [(0, False, False), (1, True, False), (2, True, True)])
def test_a_crookedly_built_box_is_read_with_no_set_up(home, seed, grey, mirrored):
    scene, tally = kindly(seed, grey=grey, mirrored=mirrored, slip=3, shrunk=0.9, tilt=30), Tally()
    read = PhotoReader(Calibration.of_printed(home))
    for shot in (scene.still(1, hands=(), ghost=None), scene.shoot(scene.setup_tables()["open"], **scene.dealt(1))):
        tally.add(read(shot.image), shot.truth, scene.edition.motifs)
    assert all(f"{part} {n}/{n} (0 wrong)" in str(tally) for part, n in (("doors", 26), ("clock", 2)))
    assert [door.motif for door in read(shot.image).doors] == list(shot.table.cards)


def test_a_thumb_on_a_door_is_no_card(home):
    scene = KitScene.random(70026)
    turned = scene.table.box.moved(turn=scene.edition.rng("turn 5").uniform(0, 360))
    shot = scene.still(5, box=turned, ghost=None, loose_doors=())
    assert shot.truth["doors"][4]["covered"]
    assert PhotoReader(Calibration.of_printed(home))(shot.image).doors[4].state != "open"


def test_a_dropped_door_is_noticed_and_bare_paper_is_not_taken_for_one(home):
    scene, read = KitScene.random(60006), PhotoReader(Calibration.of_printed(home))
    x, y, _ = scene.table.box.place(0, -20)
    turned = scene.table.box.moved(turn=scene.edition.rng("turn 1").uniform(0, 360))
    assert read(scene.shoot(loose_doors=(Pose(x, y, 20, 2),)).image).stray_near
    assert not read(scene.still(1, box=turned, ghost=None, loose_doors=()).image).stray_near


@pytest.mark.parametrize(("height", "named"), [(8, 4), (50, 4), (200, None)])
def test_a_lifted_lantern_is_not_given_to_the_door_beside_it(home, height, named):
    scene = kindly(tilt=40, size=(1280, 720))
    x, y, _ = scene.table.box.place(*scene.edition.doors[3][:2])
    ghost = PhotoReader(Calibration.of_printed(home))(scene.shoot(ghost=Ghost(x, y, height)).image).ghost
    assert (ghost and ghost.door) == named


def test_the_balls_are_not_learned_from_a_lid_that_is_away_or_not_empty(home):
    scene, box = kindly(), Calibration.of_printed(home)
    for why, changes in (("no_lid", {"lid": None}), ("not_empty", {"balls": scene.balls(scene.edition.rng(""), 2)})):
        with pytest.raises(Problem, match=why):
            with_empty_lid(box, scene.shoot(**changes).image)


@pytest.mark.parametrize("seed", [50040, 60009], ids=["clear glass", "a small lid"])
def test_the_holes_are_learned_where_they_are_on_a_dark_table(home, tmp_path, seed):
    cv2.imwrite(dark := str(tmp_path / "table.png"), np.full((900, 1200, 3), 14, np.uint8))
    scene = KitScene.random(seed, table_photo=dark)
    empty, full = (scene.shoot(scene.setup_tables()[name], n).image for n, name in enumerate(NEEDED["lid"]))
    lid = learn_holes(box_of(with_empty_lid(Calibration.of_printed(home), empty)[0]), empty, full)
    try_lid(lid, empty, full, balls=8)
    shades = [lid.empty[round(y), round(x)].mean() for x, y in lid.layout.holes]
    assert len(shades) == 8 and max(shades) < 0.6 * np.median(lid.empty[lid.empty.mean(axis=2) > 100])


def test_a_whole_turn_is_refereed_from_video_with_an_empty_home(home):
    scene = kindly()
    film = scene.film(FPS, ring=0).wait(2.5).reach_into_lid(balls=scene.setup_tables()["lid-full"].balls).wait(2.5)
    turn = film.take_balls().wait(1).play_turn(right=2, sunk=1, rumble=5.5)
    table = Game(table="camera", eyes=FilmEyes(film), countdown="5")
    said = play_on(table, film.wait(2))
    assert [event["door"] for event in table.of("door")] == [door["slot"] + 1 for door in turn["doors"]]
    assert all(f"the {door['motif']}" in said for door in turn["doors"]) and "pin" not in said
    assert [(event["balls"], event["verified"]) for event in table.of("sunk")] == [(1, True)]
    assert Calibration.of_printed(home).holes == 8


def test_an_owner_of_both_boxes_plays_on_whichever_is_under_the_camera(home):
    named_sample().save(Calibration.path(home))
    before, film = Calibration.path(home).read_bytes(), kindly().film(FPS, ring=0).wait(2)
    table = Game(eyes=FilmEyes(film))
    play_on(table, film)
    table.send("skip")
    assert "The clock shows the bell" in play_on(table, film.wait(1).turn_clock().wait(2))
    assert Calibration.path(home).read_bytes() == before
    reporter = game.reporter(Words("en"), Home(home))
    assert reporter.photo(film.scene.shoot(ring=3).image, 1).data["clock"] == "the cat"


def test_a_bought_box_that_was_never_set_up_is_told():
    film = Scene.plain(size=(854, 480)).film(2).wait(5)
    table = Game(table="camera", eyes=FilmEyes(film))
    assert "I don't know this box" in play_on(table, film)
    assert table.of("table")[-1]["table"] == "told"


def test_at_a_told_table_its_ring_is_known():
    table = Game(table="told", printed=True, keep_clock=True)
    table.send("door 1 is the chest")
    first, second = (VIRTUAL.index(name) for name in re.findall(r"Find the (\w+)", table.transcript))
    assert second == (first + 1) % 12


@pytest.mark.parametrize("more", ["", ", we have no camera"])
def test_with_no_camera_it_stays_the_printed_box_and_nothing_is_said_to_be_watched(more):
    table = Driver(partial(menu, tools={}))
    table.send(f"ghost game for Mia and Tom with the printed box{more}")
    while table.ask.expect in ("needs", "yes-no"):
        table.send("no")
    table.send("skip")
    assert "We play with the printed box." in table.said and table.of("table")[-1]["table"] == "told"
    assert "watch" not in table.transcript and " pin " not in table.transcript


def test_it_is_the_same_box_in_each_language_and_on_each_paper():
    english, german = (
        paper.cut(paper.printed(*way)[paper.BOARD], (0, 0), paper.square(190, 258))
        for way in (("a4", "en"), ("letter", "de"))
    )
    assert cv2.absdiff(english, german).mean() < 5
