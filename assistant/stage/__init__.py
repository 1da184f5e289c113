"""What a game's author needs: the `Stage`, which is all that a dialogue may know, and ready-made questions."""

from collections.abc import Callable
from dataclasses import dataclass, field

from assistant.dialogue import Dialogue, Needs, Say, Switch
from assistant.dialogue.needs import PICTURES, same_name
from assistant.stage.ports import CameraPort, PhonesPort, RecorderPort, Timepiece
from assistant.store.home import Home
from assistant.store.journal import Journal
from assistant.words import Words

_SWITCHES = {"one-switch": 1, "two-switches": 2}


class StraySwitches:
    """Switches in use by someone whose profile does not say so. They count until anyone speaks or types."""

    def __init__(self) -> None:
        self.count = 0

    def notice(self, press: Switch) -> None:
        self.count = 2 if press.role == "next" else self.count or 1

    def forget(self) -> None:
        self.count = 0


@dataclass(frozen=True)
class Stage:
    words: Words
    home: Home
    now: Timepiece
    camera: CameraPort
    phones: PhonesPort
    has_microphone: bool = False
    hears_the_room: bool = False  # the microphone is no file, and words are recognised
    stray_switches: StraySwitches = field(default_factory=StraySwitches)
    recorder: RecorderPort | None = None
    speaks: bool = False  # through a speaker that is no file
    has_screen: bool = False  # the table has a page
    stays_on: bool = False  # "quit" only sends it to sleep, since its player cannot start it again
    on_phone: bool = False  # this stage is one player's own
    teacher: "Callable[[Stage, str], Dialogue[None]] | None" = None  # offers to learn a player's own words

    @property
    def live(self) -> bool:
        return self.now.live

    @property
    def has_camera(self) -> bool:
        return self.camera.working

    @property
    def recording(self) -> bool:
        return bool(self.recorder and self.recorder.on)

    def needs(self, player: str | None) -> Needs:
        return self.home.needs(player)

    def has_profile(self, player: str | None) -> bool:
        return self.home.profile_name(player or "") in self.home.players

    def picture(self, player: str) -> str:
        """The one that this player chose, or that of their nickname, or else none."""
        nicknames = zip(self.words.data("host.nicknames"), PICTURES, strict=True)
        return self.needs(player).picture or next((one for name, one in nicknames if same_name(name, player)), "")

    def recorded(self, dialogue: Dialogue[None], what: Journal | int) -> Dialogue[None]:
        """If the players have asked for that. `what` is the game, or the seed of the demo."""
        return self.recorder.around(self, dialogue, what) if self.recorder else dialogue

    def promise(self, line: str) -> Say:
        """For a line which says that the latest change will be remembered."""
        return Say(line if self.home.remembered else self.words("store.not_remembered"))

    def switches(self, player: str | None) -> int:
        """How many this player answers with."""
        for_everyone = 0 if self.on_phone else self.home.settings.switches
        return _SWITCHES.get(self.needs(player).input) or self.stray_switches.count or for_everyone

    def switches_here(self, player: str | None) -> int:
        """The table does not scan aloud for someone who scans on their own phone."""
        elsewhere = self.phones.has(player) and not self.on_phone
        return self.stray_switches.count if elsewhere else self.switches(player)
