"""The narrator's echo in simulated rooms: commands that are spoken over it, and moves from its own voice.

The real canceller and ears run on computed sound, so a busy machine changes nothing. The commands are adults' recorded
digits, and the rooms measured ones, if ../shared is there. `benchmarks.conversation` does the like on real streams.
"""

import itertools
from collections import Counter
from dataclasses import replace

from assistant.audio import wav
from assistant.cli.listen import sample_ask
from assistant.dialogue import Heard
from assistant.dialogue.meanings import Meant
from assistant.stage.standing import vocabulary_for
from assistant.words import Words
from benchmarks.conversation import SPEECH, active_level, commands
from tests.support.room import PaperRoom, Script, reverberation, through
from tests.support.speech import listening

COMMANDS = 36
DELAYS = (0.25, 0.5, 0.85, 1.3, 2.0)
OPENING = ("The Little Ghost.", "Open 6 right doors in a row to win.", "Ada, your turn.")
PROMPTS = (("The clock shows the crown.",), ("Push the hand back to the top.",), ("Ada, your turn.", "Which door?"))
NUMBERS = tuple(map(str, range(10, -1, -1)))


def responses():
    measured = sorted((SPEECH.parent / "rooms").glob("*.wav"))
    return [wav.read(file) for file in measured] or [reverberation(seed=seed) for seed in range(5)]


def rooms():
    """Each kind of room in several forms."""
    real = [PaperRoom(response=response) for response in responses()[1::2]]
    return {
        "no reflections": [PaperRoom()],
        "rooms": real,
        "rooms, 1 s late, clocks 50 ppm apart": [replace(room, delay=1.0, drift=5e-5) for room in real],
        "rooms, a distorting speaker": [replace(room, overdrive=1.5) for room in real],
    }


def vocabulary(expect):
    return vocabulary_for("en", sample_ask(Words("en"), expect))


def talk_over(room, words, decibels, narrated=True):
    """What becomes of each command."""
    script, starts, doors = Script().wait(0.5).narrate(*OPENING), [], vocabulary("door")
    level = active_level(room.echo(script.tracks()[0])) * 10 ** (decibels / 20)
    for (_, samples), prompt in zip(words, itertools.cycle(PROMPTS)):
        voice = samples if room.response is None else through(samples, room.response)
        starts.append(script.wait(1.5).now)
        script.say(voice * (level / active_level(voice)), after=room.delay + 0.4).narrate(*prompt)
    heard = (room if narrated else replace(room, gain=0)).heard(script.wait(3), listening(doors))
    for (door, _), start, end in zip(words, starts, [*starts[1:], script.now], strict=True):
        said = [result for t, result in heard if start < t - room.delay <= end and isinstance(result, Heard)]
        meant = [(m.choice.command, r.doubtful) for r in said if isinstance(m := doors.understand(r.text), Meant)]
        if any(command != f"door {door}" and not doubtful for command, doubtful in meant):
            yield "wrong"
        else:
            yield "obeyed" if (f"door {door}", False) in meant else "asked" if meant else "missed"


def own_voice(room):
    """All that is heard while nobody speaks: at a first prompt, and after a countdown."""
    scripts = {
        "verdict": Script().wait(0.3).narrate("Right!").wait(0.7).narrate("Open a door.", "Right or wrong?", "Wrong."),
        "door": Script().wait(0.3).narrate("Door 10.", "Which door?", "Say a number from 1 to 13.", "Door 5?"),
        "balls": Script().wait(0.3).narrate(*NUMBERS, every=1).narrate("How many balls lie in holes?", "One ball."),
    }
    for expect, script in scripts.items():
        yield from ((expect, *found) for found in room.heard(script.wait(4), listening(vocabulary(expect))))


def hard_rooms(delay):
    one, other = responses()[1::2]
    return [
        PaperRoom(delay, 1.0),
        PaperRoom(delay, 1.0, one, overdrive=3),
        PaperRoom(delay, 0.1, other, drift=2e-4),
        PaperRoom(delay, 0.5, other, drift=5e-3),
        PaperRoom(delay, 0.5, one, deaf_until=1.1),
        PaperRoom(0.12, 0.5, one, jump=(3.0, delay)),
        PaperRoom(delay, 0.5, other, jump=(6.5, 0.12)),
    ]


def tally(kind, decibels, narrated=True):
    words = commands(COMMANDS)
    shares = ((room, words[n :: len(kind)]) for n, room in enumerate(kind))
    fates = Counter(fate for room, share in shares for fate in talk_over(room, share, decibels, narrated))
    return f"{fates['obeyed']} obeyed, {fates['asked']} asked about, {fates['wrong']} wrong"


def main():
    print(f"Of {COMMANDS}", "recorded digits" if SPEECH.is_dir() else "synthetic digits", "over the narrator:")
    for name, kind in rooms().items():
        print(f"  {name}: as loud as the echo {tally(kind, 0)}; 10 dB louder {tally(kind, 10)}")
    print(f"  with headphones, in the rooms: {tally(rooms()['rooms'], 0, narrated=False)}")
    for delay in DELAYS:
        found = [result for room in hard_rooms(delay) for result in own_voice(room)]
        kinds = Counter(type(result).__name__ for *_, result in found)
        print(f"Heard in its own voice, {delay} s late, in {3 * len(hard_rooms(delay))} scenes: {dict(kinds)}")


if __name__ == "__main__":
    main()
