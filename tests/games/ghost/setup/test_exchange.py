import dataclasses
import json
import zipfile

import pytest

from assistant.dialogue import Problem
from assistant.games.ghost.setup import exchange
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.learn.all_parts import learn
from assistant.store import paths
from tests.support.sample import named_sample, unnamed_sample
from tests.support.scenes import Scene
from tests.support.scenes.sample import sample_scene

pytestmark = pytest.mark.slow  # each needs a learned box


@pytest.fixture(scope="module")
def other_copy():
    """The sample's edition but for two cards, with its ring begun elsewhere, under another camera and light."""
    edition = sample_scene().edition
    ring = edition.motifs[5:12] + edition.motifs[:5]
    motifs = ("fish", "boat", *ring[2:], "chest")
    view = Scene.random(8, size=(960, 540), tilt=25, box_turn=170, lid_turn=3, mirrored=True, light="lamp")
    table = view.table.but(**view.dealt(1))
    return motifs, learn(Scene(dataclasses.replace(edition, motifs=motifs), table).setup_photos())


def test_names_follow_the_pictures_and_a_stranger_gets_none(other_copy):
    motifs, ours = other_copy
    named, taken = exchange.with_names(ours, named_sample().recorded(0, b"hoot"))
    assert named.names == {motif: f"the {name}" for motif, name in enumerate(motifs) if motif > 1}
    assert named.clips == {motifs.index("owl"): b"hoot"}
    assert taken == 11


def test_a_name_is_never_given_to_two_cards(other_copy):
    named, taken = exchange.with_names(other_copy[1].named(0, "The Owl"), named_sample())
    assert [motif for motif, name in named.names.items() if name.lower() == "the owl"] == [0]
    assert taken == 10


def test_calibrating_again_keeps_the_names_and_the_old_file(home):
    named_sample().save(Calibration.path(paths.home()))
    before = Calibration.path(paths.home()).read_bytes()
    exchange.install(paths.home(), unnamed_sample().named(0, "Hedwig"))
    assert Calibration.of(paths.home()).names == {**named_sample().names, 0: "Hedwig"}
    assert (home / "calibration-before.zip").read_bytes() == before


def test_a_damaged_file_is_kept_and_a_newer_one_is_not_replaced(home):
    home.mkdir()
    Calibration.path(paths.home()).write_bytes(b"half a file")
    exchange.install(paths.home(), named_sample())
    assert (home / "calibration-before.zip").read_bytes() == b"half a file"
    with zipfile.ZipFile(Calibration.path(paths.home()), "w") as archive:
        archive.writestr("calibration.json", json.dumps({"format": 99}))
    newer = Calibration.path(paths.home()).read_bytes()
    with pytest.raises(Problem, match="newer"):
        exchange.install(paths.home(), named_sample())
    assert Calibration.path(paths.home()).read_bytes() == newer
