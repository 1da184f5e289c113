import dataclasses
import io
import json
import threading

import numpy as np
import PIL.Image
import pytest
from click.testing import CliRunner

from assistant.dialogue import Problem, Recorded
from assistant.games.ghost.commands.motifs import command
from assistant.games.ghost.naming import siglip
from assistant.games.ghost.naming.guesses import guess
from assistant.games.ghost.setup.motif_names import name_motifs, offer_names
from assistant.games.ghost.stand_ins import bare
from assistant.games.ghost.vision.calibration import Calibration
from assistant.store import models, paths
from assistant.words import LANGUAGES, Words
from tests.support import siglip_reference
from tests.support.hosting import Driver
from tests.support.sample import named_sample
from tests.support.speech import VoicePlayer

pytestmark = pytest.mark.slow  # each needs a learned box


@pytest.fixture
def model():
    return models.ensure(models.name_for("naming"))


def names():
    return Calibration.of(paths.home()).names


def with_cards(box, cards):
    def packed(card):
        card.save(file := io.BytesIO(), "PNG")
        return file.getvalue()

    return dataclasses.replace(
        box, pictures={**box.pictures, **{f"card-{n:02}.png": packed(c) for n, c in cards.items()}}
    )


def test_numpy_gives_what_the_reference_implementation_gave(model):
    assert siglip.embed(model, [siglip_reference.picture()])[0] == pytest.approx(
        np.load(siglip_reference.RECORD), abs=1e-4
    )


def test_a_damaged_model_is_explained(tmp_path):
    (tmp_path / "model.safetensors").write_bytes(b"cut off")
    with pytest.raises(Problem, match="damaged_model"):
        siglip.embed(tmp_path, [siglip_reference.picture()])


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_noun_has_a_vector_and_a_name_of_its_own(lang):
    nouns = Words(lang).data("ghost_nouns")
    assert set(np.load(paths.bundled("models/noun-vectors.npz"))["keys"]) == {"", *nouns}
    assert len({bare(name).casefold() for name in nouns.values()}) == len(nouns) > 400


def test_suggest_names_most_cards_and_changes_nothing(box):
    before = Calibration.path(paths.home()).read_bytes()
    lines = [json.loads(line) for line in CliRunner().invoke(command, ["--suggest", "--json"]).output.splitlines()]
    assert [line["motif"] for line in lines] == [box.motif_name(Words("en"), motif) for motif in range(13)]
    told = {motif: line["suggestion"] for motif, line in enumerate(lines) if line["suggestion"]}
    wrong = {name for motif, name in told.items() if name != bare(named_sample().motif_name(Words("en"), motif))}
    assert len(told) >= 10 and wrong <= {"fox"}  # the sample's cat is orange, with a white muzzle
    assert (
        CliRunner()
        .invoke(command, ["--suggest", "--lang", "de"])
        .output.splitlines()[0]
        .endswith("vielleicht die Eule.")
    )
    assert Calibration.path(paths.home()).read_bytes() == before


def test_a_twin_and_a_blank_get_no_name(box, model):
    owl = PIL.Image.open(io.BytesIO(box.card(0)))
    nouns = guess(with_cards(box, {5: owl, 8: PIL.Image.new("RGB", owl.size, "lightblue")}), model)
    assert list(nouns.values()).count("owl") == 1 and 8 not in nouns and nouns[7] == "bat"


def test_the_owner_accepts_and_changes_guesses_by_voice_alone(box):
    player = VoicePlayer(offer_names)
    player.say("yes")
    assert "Some may be wrong. I think I see the owl, the bell, the key and the moon." in " ".join(player.said)
    player.say("each")
    assert player.said[-1] == "Picture 1 of 13 may be the owl. Shall I call it that?" and not names()
    player.say("yes"), player.say("no")
    player.utter(1.3, "it is a dragon", 1.5)
    assert player.said[-1].startswith("Picture 3 of 13 may be the key")
    player.say("done")
    assert names() == {0: "the owl", 1: "the dragon"} and not player.running
    assert "10 pictures have no name, so each goes by its colour and sound" in " ".join(player.said)


def test_keeping_them_all_replaces_and_repeats_no_name_in_any_language(box):
    box.named(1, "Bimbam").named(5, "an owl").save(Calibration.path(paths.home()))
    driver = Driver(name_motifs, "de")
    driver.send("Bilder raten", "alle behalten")
    assert [names().get(motif) for motif in (0, 1, 2, 5)] == [None, "Bimbam", "der Schlüssel", "an owl"]


def test_a_recording_that_corrects_a_guess_takes_it_out_of_the_captions(box):
    Driver(offer_names).send("yes", "keep them all")
    driver = Driver(name_motifs, has_microphone=True)
    while driver.views[-1]["name"] != "the owl":
        driver.send("next")
    driver.send(Recorded(np.zeros(8000, np.float32)), "yes")
    assert 0 not in names() and names()[1] == "the bell"


class SlowLine:
    """A download that stays at 40% until it is cancelled."""

    def __init__(self):
        self.begun, self.ended = threading.Event(), threading.Event()

    def __call__(self, name, progress):
        try:
            while not self.ended.wait(0.01):
                progress(0.4), self.begun.set()
        finally:
            self.ended.set()


def test_the_download_is_asked_for_tells_its_progress_and_can_be_cancelled(box, tmp_path, monkeypatch):
    monkeypatch.setenv("TABLEGHOST_MODELS", str(tmp_path / "none"))
    monkeypatch.setattr(models, "ensure", line := SlowLine())
    driver = Driver(offer_names, live=True)
    driver.send("yes")
    assert "813 megabytes" in driver.said[-1] and not line.begun.is_set()
    driver.send("yes"), line.begun.wait(30), driver.wait(21)
    assert driver.said[-1] == "40 percent downloaded."
    driver.send("cancel")
    assert line.ended.wait(30) and not driver.running and "Cancelled. 12 pictures have no name" in " ".join(driver.said)


def test_a_failed_download_is_explained_and_the_set_up_ends_well(box, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("TABLEGHOST_MODELS", str(tmp_path / "file" / "models"))
    driver = Driver(offer_names)
    driver.send("yes", "yes")
    assert not driver.running and "I cannot store" in driver.said[-3] and "from the menu" in driver.said[-1]
