"""Runs a dialogue on the real host with the speaker off, on the simulated clock."""

import contextlib

from assistant.dialogue import Problem, Quit, Typed
from assistant.host.camera import Camera
from assistant.host.clock import Clock
from assistant.host.inbox import Inbox
from assistant.host.output import Output
from assistant.phones.roster import Roster
from assistant.phones.table import host_with_phones
from assistant.stage import Stage
from assistant.store import paths
from assistant.store.home import Home
from assistant.words import Words


class _SeeminglyLive:
    """Dialogues act as they do in real time, while the test's time stays simulated."""

    live = True

    def __init__(self, clock):
        self._clock = clock

    def __call__(self):
        return self._clock()


class _Eyes:
    """Fills in what a test's camera leaves out. One with `next_time` plays like a file."""

    def __init__(self, eyes):
        self._eyes, self.live = eyes, not hasattr(eyes, "next_time")

    def __getattr__(self, name):
        return getattr(self._eyes, name, lambda *_: None)

    def close(self):
        pass


class Driver:
    """`make` takes the stage and gives a dialogue. `Driver(make).send("door 7")` answers its question.

    `eyes` are switched on from the start, and `camera` opens others when the dialogue asks for them.
    """

    def __init__(
        self, make, lang="en", home=None, ears=None, eyes=None, narrator=None, camera=None, live=False, **stage_fields
    ):
        self.clock = Clock()
        self.inbox = Inbox(self.clock)
        self.inbox.put_line(None)  # lines come through `send`
        self.inbox.connect(self, live=True)
        self.home = home or Home(paths.home())
        if hasattr(ears, "next_time"):
            self.inbox.connect(ears, live=False)
        camera = Camera(self.inbox, camera or (lambda: _Eyes(eyes) if eyes else Problem("camera.absent", n=0)))
        self._camera_on = contextlib.ExitStack()
        if eyes:
            self._camera_on.enter_context(camera.switched_on())
        now = _SeeminglyLive(self.clock) if live else self.clock
        roster = stage_fields.pop("phones", Roster())
        self.stage = Stage(Words(lang), self.home, now, camera, roster, **stage_fields)
        self.events, self.views, self.offered, self.scanned = [], [], (), ((), None)
        self.narrator = narrator or self._speaker_off(lang)
        self.host = host_with_phones(
            self.stage, roster, self.inbox, Output(lang, self.inbox, self.narrator, [self]), ears
        )
        self.quit = False
        with self._until_quit():
            self.host.start(make(self.stage))
            self._settle()

    def _speaker_off(self, lang):
        from assistant.audio.devices.room import Room
        from assistant.voice import open_narrator

        room = Room(self.clock, self.inbox.put)
        return open_narrator("off", lang, self.home.settings, room, self.clock, self.inbox.put)

    @property
    def running(self):
        return self.host.running and not self.quit

    @property
    def ask(self):
        """The open question as an `Ask`, or None."""
        return self.host.ask if self.running else None

    @property
    def options(self):
        return self.of("ask")[-1]["options"]

    @property
    def said(self):
        return [event["text"] for event in self.of("say")]

    @property
    def transcript(self):
        return " ".join(self.said)

    def of(self, kind):
        return [event for event in self.events if event["event"] == kind]

    def send(self, *inputs, settle=True):
        """Takes typed lines or any `Input`. Runs on to the next question, and returns the new events."""
        before = len(self.events)
        with self._until_quit():
            for item in inputs:
                self.host.receive(Typed(item) if isinstance(item, str) else item)
                if settle:
                    self._settle()
        return self.events[before:]

    def wait(self, seconds):
        """Lets simulated time pass, with timers and recordings running. Returns the new events."""
        before, until = len(self.events), self.clock() + seconds
        with self._until_quit():
            while self.host.running and self.clock() < until:
                self.host.turn_once(until)
        return self.events[before:]

    def _settle(self):
        """Stops at a question, and at a wait for the camera or the microphone: `wait` moves those on."""
        while self.host.running and not self.host.needs_input:
            self.host.turn_once()

    @contextlib.contextmanager
    def _until_quit(self):
        try:
            yield
        except Quit:
            self.quit = True

    # The host's Display port.
    def event(self, event):
        self.events.append(event)

    def show(self, show):
        self.views.append(show.view)

    def offer(self, choices, standing, free_text):
        self.offered = (*choices, *standing)

    def adapt(self, controls):
        self.controls = controls

    def scan(self, items, at):
        self.scanned = (tuple(item.label for item in items), at)


def run(make, lines=(), **options):
    """Types the lines, plays any recordings to their end, and returns all events."""
    driver = Driver(make, **options)
    for line in lines:
        if driver.running:
            driver.send(line)
    driver.inbox.disconnect(driver)
    with contextlib.suppress(Quit):
        while driver.running:
            driver.host.turn_once()
    return driver.events
