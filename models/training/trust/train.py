"""Fits `models/trust.json`: `python -m models.training.trust.train CACHE PIPER_VOICE.onnx...`. Needs scikit-learn.

The present model listens to every scene, and each candidate that it weighs becomes a row. Then a model is fitted for
each fifth of the speakers, without them, and listens to their scenes. That gives the figures, and the final fit's rows.
"""

import functools
import hashlib
import json
import multiprocessing
import pickle
import sqlite3
import sys
import tempfile
import zlib
from collections import Counter, defaultdict
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import numpy as np

from assistant.audio.wav import BLOCK
from assistant.dialogue import Attention, Heard
from assistant.dialogue.meanings import Meant
from assistant.hearing import trust
from assistant.hearing.lexicon import Lexicon
from assistant.hearing.listener import Listener
from assistant.hearing.sound.speech import chance_of_speech
from assistant.hearing.soundscape import Soundscape
from assistant.hearing.taught.lesson_files import take_in
from assistant.hearing.taught.store import TaughtSounds
from assistant.words.tokens import tokens
from models.training.trust.scenes import Scenes
from tests.support.speech import asking, engine

FOLDS, TREES, DEPTH = 5, 240, 4
REAL_TALK, TALK_WEIGHT = ("talk", "talk with numbers", "other words"), 3  # a table has more of it than these scenes
# More of these never lowers the chance, and more of those never raises it, even for a voice unlike any here.
FOR = (
    *("lead", "first_lead", "won_guided", "won_free", "margin", "ahead_of_rivals", "rival_behind_free", "alike"),
    *("set_phrase", "unmistakable", "called", "clear_by", "clear_on_average", "stands_out"),
)
AGAINST = (
    *("behind_narrow", "behind_guided", "behind_free", "unknown", "words_left_out", "question_left_out"),
    *("strange_pairs", "gap", "gap_over_spread", "counts_on", "overshadowed"),
    *("voice_before", "talk_before", "voice_after", "talk_after", "pitch_after"),
)
NO_PAUSE = 0.22  # seconds


class Memory:
    """Decoding takes most of the time, and is the same in each round."""

    def __init__(self, cache):
        self.knows, self._kept = engine().knows, sqlite3.connect(cache / "found.db", 60, isolation_level=None)
        self._kept.executescript("pragma synchronous = off; create table if not exists kept (key primary key, found)")

    def recall(self, given, find):
        key = hashlib.sha256(given).digest()
        if row := self._kept.execute("select found from kept where key = ?", (key,)).fetchone():
            return pickle.loads(row[0])
        self._kept.execute("replace into kept values (?, ?)", (key, pickle.dumps(found := find())))
        return found

    def decode(self, samples, grammar):
        return self.recall(samples.tobytes() + _digest(grammar), lambda: engine().decode(samples, grammar))

    def transcribe(self, samples):
        return self.recall(samples.tobytes() + b"free", lambda: engine().transcribe(samples))

    def chance_of_speech(self, samples):
        return self.recall(samples.tobytes(), lambda: chance_of_speech(samples))


@functools.cache
def _digest(grammar):
    return hashlib.sha256("|".join(grammar).encode()).digest()


@functools.cache
def _lexicon(vocabulary, _knows=None):
    return Lexicon(vocabulary, engine().knows)


_memory = functools.cache(Memory)


@functools.lru_cache(1)
def _taught(lesson, cache):
    taught = TaughtSounds(Path(tempfile.mkdtemp(dir=cache)), print)
    taught.save("Ada", {word: [*filter(len, map(take_in, takes))] for word, takes in lesson.takes().items()})
    taught.refresh()
    return taught


def _is_right(candidate, meant, now, lexicon):
    """A piece is right if it is how the command begins, and more is to come."""
    start, end = candidate.span[0].start, candidate.span[-1].end
    for text, begins, ends, holds_until in meant:
        if start < ends and end > begins and now < holds_until + 0.3:
            first_end, *_, last_end = [other_end for other, _, other_end, _ in meant if other == text] * 2
            words = Counter(lexicon.gist(text)[0].split()) | Counter(tokens("en", text))
            a_piece = not candidate.gist[0] and not Counter(candidate.gist[1:]) - words
            if candidate.gist == lexicon.gist(text) or (a_piece and start < first_end and end < last_end - 0.2):
                return True
    return False


def listen(scene, seed, model, cache):
    """The rows with their labels, and what came of the scene."""
    sound, meant = scene.render(seed)
    lexicon, rows, weighed, bursts = _lexicon(asking(scene.expect)), {}, [], []
    judged, note = trust.judged, Soundscape.note

    def log_odds(features):
        weighed[:] = features
        return model.log_odds(features)

    def noting(candidates, odds, lang):
        for one, row in zip(candidates, weighed, strict=True):
            if not (scene.unknowable and row["voice_before"] + row["voice_after"] < 0.05 and row["words"] == 1):
                rows[one.gist, *row.values()] = (row, _is_right(one, meant, listener.now, lexicon), len(bursts))
        return judged(candidates, odds, lang)

    def goes_on(heard):
        """Nothing is decided between two bursts that follow so closely."""
        return 0 < heard < len(bursts) and bursts[heard].start - bursts[heard - 1].end < NO_PAUSE

    with (
        mock.patch("assistant.hearing.sound.bursts.chance_of_speech", _memory(cache).chance_of_speech),
        mock.patch.multiple(trust, fitted=lambda: SimpleNamespace(log_odds=log_odds), judged=noting),
        mock.patch("assistant.hearing.listener.Lexicon", _lexicon),
        mock.patch.object(Soundscape, "note", lambda around, burst: bursts.append(burst) or note(around, burst)),
    ):
        ears = (None, _taught(scene.lesson, cache)) if scene.lesson else (_memory(cache),)
        listener = Listener("en", *ears)
        listener.expect(lexicon.vocabulary, Attention(player="Ada"))
        results = [result for block in sound.reshape(-1, BLOCK) for result in listener.feed(block)]
        heard = [one for one in (*results, *listener.finish()) if isinstance(one, Heard) and not one.may_go_on]
    kept = [(row, right) for row, right, so_far in rows.values() if not goes_on(so_far)]
    return kept, _outcome(heard, meant, lexicon), [(one.text, one.doubtful) for one in heard]


def _outcome(heard, meant, lexicon):
    wanted = [lexicon.gist(text) for text, *_, holds_until in meant if holds_until == np.inf]
    undone = [lexicon.gist(text) for text, _, end, holds_until in meant if holds_until > end + 1]
    obeyed = [one for one in heard if not one.doubtful and isinstance(one.meaning, Meant)]
    if any(lexicon.gist(one.text) not in undone for one in obeyed):
        return "wrong"
    if not wanted:
        return "asked in vain" if any(one.doubtful for one in heard) else "left alone"
    right = [one for one in heard if lexicon.gist(one.text) == wanted[-1]]
    return "missed" if not right else "asked" if right[-1].doubtful else "right"


def fit(rows):
    from sklearn.ensemble import HistGradientBoostingClassifier

    features, right, weights = zip(*rows, strict=True)
    names = sorted({name for row in features for name in row})
    values = np.array([[row.get(name, 0) for name in names] for row in features], float)
    fitted = HistGradientBoostingClassifier(
        max_iter=TREES,
        max_depth=DEPTH,
        learning_rate=0.12,
        min_samples_leaf=30,
        l2_regularization=1,
        max_features=0.5,
        monotonic_cst=[(name in FOR) - (name in AGAINST) for name in names],
        early_stopping=False,
        random_state=0,
    ).fit(values, right, np.divide(weights, np.mean(weights)))
    asks, above, leaves = map(np.array, zip(*(_filled(tree.nodes) for (tree,) in fitted._predictors), strict=True))
    leaves[0] += fitted._baseline_prediction.item()
    trees = trust.Trees(names, asks, above, leaves)
    assert np.allclose(trees.log_odds(features[:99]), fitted.decision_function(values[:99]))  # those names are private
    return trees


def _filled(nodes):
    """As a full tree: a leaf that comes early stands for all below it."""
    inner, level = [], [nodes[0]]
    for _ in range(DEPTH):
        inner += level
        level = [node if node["is_leaf"] else nodes[node[side]] for node in level for side in ("left", "right")]
    return [n["feature_idx"] for n in inner], [n["num_threshold"] for n in inner], [n["value"] for n in level]


def store(trees):
    parts = {name: getattr(trees, name).round(4).tolist() for name in ("asks", "above", "leaves")}
    text = json.dumps({"features": trees.features, **parts}, separators=(",", ":"))
    (Path(__file__).parents[2] / "trust.json").write_text(text + "\n")


def fold_of(scene):
    return zlib.crc32(scene.speaker.encode()) % FOLDS


def report(scenes, listened):
    tally = defaultdict(Counter)
    for scene, (_, outcome, _) in zip(scenes, listened, strict=True):
        tally[scene.kind][outcome] += 1
    for kind, outcomes in sorted(tally.items()):
        print(f"{kind}, of {outcomes.total()}:", ", ".join(f"{n} {name}" for name, n in outcomes.most_common()))


def _listen_to(n, model):
    return listen(SCENES[n], n, model, CACHE)


def listen_to_all(models):
    with multiprocessing.get_context("fork").Pool(2) as pool:
        return pool.starmap(_listen_to, [(n, models[fold_of(scene)]) for n, scene in enumerate(SCENES)], 24)


def rows_of(listened, without=None):
    """With their weights. The many rows of a long scene are much alike."""
    return [
        (row, right, (TALK_WEIGHT if scene.kind in REAL_TALK else 1) / len(rows) ** 0.5)
        for scene, (rows, *_) in zip(SCENES, listened, strict=True)
        if fold_of(scene) != without
        for row, right in rows
    ]


if __name__ == "__main__":
    CACHE = Path(sys.argv[1])
    CACHE.mkdir(exist_ok=True)
    SCENES = Scenes(sys.argv[2:], CACHE).all()
    first_round = listen_to_all([trust.fitted()] * FOLDS)
    unheard = listen_to_all([fit(rows_of(first_round, without=fold)) for fold in range(FOLDS)])
    report(SCENES, unheard)
    store(fit(rows_of(unheard)))
