"""Stretches of sound with what they mean. How often each kind comes up is the model's idea of a family's table."""

import itertools
import math
import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from assistant.audio.wav import RATE
from assistant.dialogue.meanings import Meant
from models.training.trust import sounds
from models.training.trust.sounds import DATA, Clip, clips
from tests.support.speech import asking
from tests.words.test_sentences import sections

QUESTIONS = ("door", "roll", "placement", "yes-no", "door", "yes-no", "verdict", "go", "balls")
PLACES = ("quiet", "quiet", "kitchen", "room")


@dataclass(frozen=True)
class Part:
    """A sound after a pause. It means its `text` until the next part that `undoes` it; talk has none."""

    sound: Callable[[np.random.Generator], np.ndarray]
    text: str | None = None
    pause: float = 0.8
    undoes: bool = False
    gain: float = 1.0


@dataclass(frozen=True, eq=False)
class Lesson:
    number: int
    words: dict[str, list[Part]]
    place: str

    def takes(self):
        rng = np.random.default_rng(self.number)
        return {
            word: [sounds.placed(np.pad(take.sound(rng), RATE // 3), self.place, rng, self.number) for take in takes]
            for word, takes in self.words.items()
        }


@dataclass(frozen=True)
class Scene:
    kind: str
    speaker: str
    expect: str
    parts: tuple[Part, ...]
    place: str = "quiet"
    behind: tuple[Clip, ...] = ()  # talk from further off, all the while
    unknowable: bool = False  # its first word is a good move, until more follows
    lesson: Lesson | None = None  # then no recogniser takes part

    def render(self, seed):
        """The sound, and for each part with a text: that, its start and end, and until when it holds."""
        rng, pieces, times = np.random.default_rng(seed), [], []
        for part in self.parts:
            pieces += [np.zeros(int(part.pause * RATE)), part.sound(rng) * part.gain]
            end = sum(map(len, pieces)) / RATE
            times.append((end - len(pieces[-1]) / RATE, end))
        sound = np.concatenate([*pieces, np.zeros(int(1.6 * RATE))])
        if self.behind:
            talk = np.resize(np.concatenate([np.pad(clip.samples, (0, 2400)) for clip in self.behind]), len(sound))
            sound += talk * pieces[-1].std() / talk.std() / 10 ** (rng.uniform(12, 20) / 20)
        undone = [start for part, (start, _) in zip(self.parts, times, strict=True) if part.undoes]
        meant = [
            (part.text, start, end, min((time for time in undone if time > start), default=math.inf))
            for part, (start, end) in zip(self.parts, times, strict=True)
            if part.text is not None
        ]
        sound = sounds.placed(sound, self.place, rng, self.lesson.number if self.lesson else None)
        return sounds.by_headset(sound) if self.kind.startswith("adults-8khz") else sound, meant


def said(clip, alter=None, **more):
    def sound(rng):
        return alter(clip.samples, rng) if alter else clip.samples

    return Part(sound, **{"text": clip.want or None, **more})


class Scenes:
    def __init__(self, voices, cache):
        self.random, self.cache = random.Random(0), cache
        self.voices = [*voices, *voices, *sounds.ESPEAK]
        every = clips("speech", "speech-words", "speech-numbers", "speech-more-talk")
        self.commands = [clip for clip in every if clip.want]
        self.others = [clip for clip in every if clip.group == "other-words"]
        self.meetings = [clip for clip in every if clip.path.stem.startswith("meeting")]
        self.talk = [clip for clip in every if clip.group == "talk" and clip not in self.meetings]
        self.digits = [clip for clip in self.commands if clip.want.startswith("door") and clip.group == "adults"]
        self.words = [clip for clip in self.commands if clip.group not in ("rolls", "children", "adults-8khz")]

    def all(self):
        kinds = (self.recorded, self.talking, self.second_thoughts, self.amid_talk, self.synthetic, self.taught)
        return [
            scene
            for kind in (*kinds, self.framed, self.insistent, self.taught_few, self.halting, self.over_talk)
            for scene in kind()
        ]

    def place(self):
        return self.random.choice(PLACES)

    def recorded(self):
        choice = self.random.choice
        for clip in self.commands:
            for place in (
                ("quiet", "kitchen", "room") if clip.group == "children" else ("quiet", choice(("kitchen", "room")))
            ):
                yield Scene(f"{clip.group}, {place}", clip.speaker, clip.expect, (said(clip),), place)
            if clip.group == "rolls":
                yield Scene("altered", clip.speaker, clip.expect, (said(clip, sounds.childlike),), self.place())
        for clip in self.random.sample(self.words, 280):
            alter = choice((sounds.whispered, sounds.whispered, sounds.drawled, sounds.childlike, None))
            yield Scene("altered", clip.speaker, clip.expect, (said(clip, alter),), "quiet" if alter else "fan")

    def talking(self):
        choice = self.random.choice
        for clip in self.talk:
            numbers = "speech-numbers" in clip.path.parts
            for expect in ("door", "door") if numbers else (choice(QUESTIONS),):
                kind = "talk with numbers" if numbers else "talk"
                yield Scene(kind, clip.speaker, expect, (said(clip),), self.place(), unknowable=numbers)
        for clip, expect in itertools.product(self.meetings, QUESTIONS[:4]):
            yield Scene("talk", "meeting", expect, (said(clip),))
        for clip, expect in itertools.product(self.others, QUESTIONS[:6]):
            alter = choice((None,) * 6 + (sounds.whispered, sounds.childlike))
            yield Scene("other words", clip.speaker, expect, (said(clip, alter),), self.place())
        for clip in self.random.sample(self.words, 260):
            if not asking(expect := choice(QUESTIONS)).understand(clip.want.removeprefix("door ")):
                yield Scene("other words", clip.speaker, expect, (said(clip, text=None),), self.place())

    def second_thoughts(self):
        choice, uniform = self.random.choice, self.random.uniform
        noes = [clip for clip in self.commands if clip.want == "no"]
        for n in range(200):
            word = choice([clip for clip in self.digits if "heidelberg" in clip.path.parts])
            slip, *more = self.random.sample(
                [clip for clip in self.digits if clip.speaker == word.speaker and clip.want != word.want], 3
            )
            no = said(choice(noes), _tight, text=f"{slip.want}, no", pause=uniform(0.15, 0.7), undoes=True)
            instead = said(word, text=f"{slip.want}, no {word.want}", pause=uniform(0.1, 0.5), undoes=True)
            row = [said(clip, text=None, pause=uniform(0.2, 1.3), undoes=True) for clip in (word, *more)]
            kind, parts = (
                ("corrected", (said(slip), no, instead)),
                ("called off", (said(slip), no)),
                ("stammered", (said(word, _stammered),)),
                ("a row of numbers", (said(slip), *row)),
                ("one after another", (said(slip), said(word, pause=uniform(1.3, 3), undoes=True))),
            )[n % 5]
            yield Scene(kind, word.speaker, "door", parts, self.place())

    def amid_talk(self):
        """A lone word next to talk is mostly a part of it, and further from it more likely an answer."""
        choice, uniform = self.random.choice, self.random.uniform
        short = [clip for clip in self.talk if "speech-more-talk" in clip.path.parts and clip.path.stat().st_size < 1e5]
        for n in range(260):
            clip, talk = choice(self.words), said(choice(short), gain=10 ** uniform(-0.5, 0.1))
            if n % 10 == 0:
                parts = (said(clip, pause=uniform(3, 4)),)
                yield Scene("over talk", clip.speaker, clip.expect, parts, behind=tuple(self.random.sample(short, 4)))
                continue
            pause = uniform(0.2, 0.9) if n % 5 in (1, 2) else uniform(1.1, 4)
            if n % 5 == 1:
                parts = (said(clip), replace(talk, pause=pause, undoes=True))
            else:
                parts = (talk, said(clip, pause=pause) if pause > 1 and n % 4 else said(clip, text=None, pause=pause))
            yield Scene("beside talk", clip.speaker, clip.expect, parts, self.place())

    def spoken(self, kind, expect, *parts):
        voice = self.random.choice(self.voices)
        spoken = [
            replace(part, sound=lambda rng, words=part.sound: sounds.synthetic(words, voice, rng, self.cache))
            for part in parts
        ]
        return Scene(f"synthetic {kind}", Path(voice).stem, expect, tuple(spoken), self.place())

    def synthetic(self):
        choice, uniform = self.random.choice, self.random.uniform

        scene = self.spoken
        for expect, cases in sections("en").items():
            for sentence, command in cases[::2]:
                yield scene("sentences", expect, Part(sentence, None if command == "nothing" else sentence))
        talk = [sentence for line in _lines() for sentence in line]
        for sentence, expect in itertools.product(talk, ("door", None)):
            yield scene("talk", expect or choice(QUESTIONS), Part(sentence))
        for n in range(480):
            vocabulary = asking(expect := choice((*QUESTIONS, "placement", "placement", "steer")))
            others = (*vocabulary.ask.asides, *vocabulary.standing, *vocabulary.near_misses[:: 1 + n % 40][:30])
            one, other = (choice(vocabulary.ask.moves if n % 3 else others) for _ in range(2))
            words = (one.label or one.command) if n % 2 else choice(vocabulary.spoken_phrases([one]))
            plain, pause = Part(words, words), uniform(0.2, 0.8)
            thought = choice(("no", "sorry", "i mean", "no wait")) + f" {other.label}" if n % 32 else "never mind"
            more = f"and {other.label}" if vocabulary.chains else thought
            first, _, rest = words.partition(" ")
            yield scene(
                "commands",
                expect,
                *{
                    0: (plain, Part(more, f"{words}, {more}", pause, undoes=True)) if n % 3 else (plain,),
                    1: (Part(choice(talk[:70])), replace(plain, pause=pause + 0.2)) if rest else (plain,),
                    2: (Part(f"little ghost {words}", words),),
                    3: (Part(first, words), Part(rest, words, 2 * pause)) if rest else (plain,),
                    4: (Part(choice(("okay", "um", "well", "i think"))), replace(plain, pause=pause)),
                    5: (Part("little ghost", ""),) if n % 32 == 5 else (plain,),
                    7: (Part(f"{words} {more}", f"{words}, {more}"),) if n % 3 else (plain,),
                    8: (plain, Part(more, f"{words}, {more}", pause, undoes=True)) if n % 3 else (plain,),
                }.get(n % 16, (plain,)),
            )

    def framed(self):
        """Commands inside a sentence."""
        choice = self.random.choice
        for expect in QUESTIONS * 30:
            vocabulary = asking(expect)
            command = choice(choice((vocabulary.ask.moves, vocabulary.standing)))
            words = choice((*vocabulary.usage.leads, *["{}"] * 20)).format(choice(vocabulary.spoken_phrases([command])))
            if isinstance(vocabulary.understand(words), Meant):
                yield self.spoken("commands", expect, Part(words, words))

    def halting(self):
        """A long move with a pause somewhere in it."""
        for expect in ("roll", "roll", "placement") * 30:
            vocabulary = asking(expect)
            words = self.random.choice(vocabulary.spoken_phrases([self.random.choice(vocabulary.ask.moves)])).split()
            if len(words) > 2:
                at, text = self.random.randrange(2, len(words)), " ".join(words)
                first, rest = (
                    Part(" ".join(words[:at]), text),
                    Part(" ".join(words[at:]), text, self.random.uniform(0.5, 2)),
                )
                yield self.spoken("halting", expect, first, rest)

    def over_talk(self):
        talk = [clip for clip in self.talk if "speech-numbers" not in clip.path.parts]
        for clip in self.random.sample(self.digits, 110):
            parts = (said(clip, pause=self.random.uniform(3, 4)),)
            yield Scene("over talk", clip.speaker, clip.expect, parts, behind=tuple(self.random.sample(talk, 4)))

    def insistent(self):
        """A command that is said again, and one that cuts into talk."""
        choice, uniform = self.random.choice, self.random.uniform
        asides = [clip for clip in self.commands if clip.group == "standing"]
        short = [clip for clip in self.talk if clip.path.stat().st_size < 1.2e5]
        for n in range(150):
            if n % 3 == 0:
                clip = choice(asides)
                parts = (said(clip), said(clip, _tight, pause=uniform(0.7, 2.5)))
                yield Scene("said again", clip.speaker, clip.expect, parts, self.place())
                continue
            words = f"door {self.random.randint(1, 13)}"
            scene = self.spoken("after talk", "door", Part(words, words, uniform(0.4, 1.5)))
            yield replace(scene, parts=(said(choice(short), gain=10 ** uniform(-0.4, 0.1)), *scene.parts))

    def taught_few(self):
        """One to four made-up sounds, in a synthetic voice. They may follow each other closely, as for a switch."""
        choice, words = self.random.choice, _lines()[-4:]
        for number in range(100, 170):
            voice, known = choice(self.voices), ("3", "4", "5", "6")[: choice((1, 1, 2, 4))]
            *own, other, another = (
                Part(
                    lambda rng, word=word, voice=voice: sounds.synthetic(word, voice, rng, self.cache, (0.97, 1, 1.03))
                )
                for word in self.random.sample([word for line in words for word in line], len(known) + 2)
            )
            lesson = Lesson(
                number, {word: [part] * choice((2, 3)) for word, part in zip(known, own, strict=True)}, "quiet"
            )
            first, last = replace(own[0], text="door 3"), replace(own[-1], text=f"door {known[-1]}")
            again = replace(last, pause=self.random.uniform(1.3, 2), undoes=True)
            for parts in ((first,), (first, again), (other,), (another,)):
                kind = "taught sounds" if parts[0].text else "untaught sounds"
                yield Scene(kind, Path(voice).stem, "door", parts, choice(("quiet", "quiet", "kitchen")), lesson=lesson)

    def taught(self):
        """Each speaker teaches some digits. They then say those, alone and in rows, and others that mean nothing."""
        choice, sample = self.random.choice, self.random.sample
        voices = {}
        for path in sorted(DATA.glob("own-voice/*/*/*.wav")):
            clip = Clip(path, "", "door", f"door {path.parent.name}")
            voices.setdefault((clip.speaker, "own"), {}).setdefault(path.parent.name, []).append(clip)
        for clip in clips("speech", "speech-de"):
            if {"heidelberg", "fsdd"} & {*clip.path.parts}:
                voices.setdefault((clip.speaker, clip.path.parent), {}).setdefault(clip.want[-1], []).append(clip)
        talk = [clip for clip in clips("speech-de") if clip.group == "talk"]
        plenty = [key for key, words in voices.items() if len(words["1"]) > 2]
        for number in range(96):
            key = choice(plenty if number % 4 else list(voices))
            words, alter = voices[key], choice((None,) * 5 + (sounds.whispered, sounds.drawled))
            known, tried = sample(sorted(words), choice((2, 4, 6, 9, 9, 9))), number % len(words["1"])
            takes = {word: [said(one, alter) for one in words[word] if one != words[word][tried]][:3] for word in known}
            lesson = Lesson(number, takes, choice(("quiet", "quiet", "room")))
            trials = [("taught", "door", (said(words[word][tried], alter),)) for word in known]
            unknown = [words[word][tried] for word in sorted({*words} - {*known})[:3]]
            others = (*unknown, choice(talk), choice(self.others), choice(self.others))
            trials += [("untaught", "door", (said(clip, alter, text=None),)) for clip in others]
            if faces := [word for word in known if word <= "6"]:
                dice, pause = self.random.choices(faces, k=4), self.random.uniform(0.3, 1)
                row = (said(words[die][tried], alter, text=" ".join(dice), pause=pause) for die in dice)
                trials.append(("taught rolls", "roll", tuple(row)))
            for kind, expect, parts in trials:
                place = "room" if lesson.place == "room" else choice(("quiet", "kitchen"))
                yield Scene(kind, key[0], expect, parts, place, lesson=lesson)


def _lines():
    return [line.split(" | ") for line in Path(__file__).with_name("talk.txt").read_text().splitlines()[1:]]


def _tight(samples, _):
    """Without the noise around it, which would lengthen a pause."""
    return sounds.trimmed(samples, 60)


def _stammered(samples, rng):
    start = samples[: int(rng.uniform(0.1, 0.18) * RATE)]
    try_ = np.pad(start * np.hanning(len(start)) ** 0.3, (0, int(rng.uniform(0.1, 0.25) * RATE)))
    return np.concatenate([np.tile(try_, rng.integers(1, 4)), samples])
