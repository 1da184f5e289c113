"""An owner who cannot see and has no keyboard, and goes through the spoken set-up by what the narrator says."""

from assistant.dialogue import Frame, Heard, Look, Seen
from assistant.games.ghost.setup.guided import calibrate
from assistant.games.ghost.vision.learn.ring import STEPS
from tests.support.hosting import Driver

FPS = 2
PATIENCE = 900  # seconds, after which the set-up counts as stuck


class Owner:
    """`photos` are the set-up photos by name: the table after each thing that is asked for. They also serve as eyes.

    `one_by_one` shows it with one more door off each time. Parts named in `skipping` are skipped when they come up.
    `balls` is how many they count as they fill the holes.
    """

    def __init__(self, photos, one_by_one=(), skipping=(), parts=(), balls=None):
        self._photos, self._skipping, self._balls = photos, skipping, balls
        self._doors, self._hours = iter(one_by_one), iter(STEPS)
        self._can_do_one_by_one = bool(one_by_one)
        self._table, self._frame, self._look = photos["closed"], 0, Look(None)
        self.commands = []
        self.driver = Driver(lambda stage: calibrate(stage, parts=parts), eyes=self)

    def set_up(self):
        """Gives all that the narrator said, up to the offer to guess the pictures' names."""
        driver, heard = self.driver, 0
        while driver.running and driver.clock() < PATIENCE and not any("is set up" in line for line in driver.said):
            driver.wait(1)
            for line in driver.said[heard : (heard := len(driver.said))]:
                self._act_on(line)
        return " ".join(driver.said)

    def _act_on(self, line):
        prompts = {
            "doors": "thirteen doors off",
            "clock": "Now the clock",
            "magnet": "Lay the ghost",
            "lid": "one ball in every",
        }
        if any(prompts[part] in line for part in self._skipping):
            self._say("skip")
        elif "How many balls" in line:
            self._say("skip" if "You count" in line else f"{self._balls} balls")
        elif "say one by one" in line and self._can_do_one_by_one:
            self._say("one by one")
        elif "say skip" in line:
            self._say("skip")
        elif "Take both off the table" in line or "say go on" in line or "cut off" in line:
            self._say("go on")
        elif "What shall I learn" in line:
            self._say("everything")
        elif "thirteen doors off" in line or "Take the doors off" in line:
            self._table = self._photos["open"]
        elif "doors back on" in line or "thirteen doors on" in line:
            self._table = self._photos["closed"]
        elif any(
            part in line for part in ("any door", "the last one", "the next", "Next", "Now the clock", "last hour")
        ):
            self._table = next(self._doors) if self._teaching_doors() else self._photos[next(self._hours)]
        elif "Lay the ghost" in line:
            self._table = self._photos["ghost"]
        elif "one ball in every hole" in line:
            self._table = self._photos["lid-full"]
        elif "Some doors are still on" in line or "can't see thirteen" in line:
            self._say("ready")

    def _teaching_doors(self):
        return "one by one" in self.commands and "Now the clock" not in " ".join(self.driver.said)

    def _say(self, command):
        self.commands.append(command)
        self.driver.send(Heard(command))

    # The host's port for a camera that plays from a file.
    def look(self, look):
        self._look = look

    def next_time(self):
        return self._frame / FPS

    def advance(self):
        t, self._frame = self.next_time(), self._frame + 1
        return [Seen(t, self._look.reader(Frame(t, self._table.copy())))] if self._look.reader else []
