"""Fits the narrator and the waits to the player whose turn it is, and remembers what they ask for."""

from assistant.dialogue import Ask, Needs
from assistant.host.pacing.press_timing import press_timing_of
from assistant.host.ports import NarratorPort
from assistant.stage import Stage
from assistant.stage.standing import Adjustment

# command: setting, factor, lowest, highest
_DIALS = {
    Adjustment.FASTER: ("rate", 1.2, 0.5, 3.0),
    Adjustment.SLOWER: ("rate", 1 / 1.2, 0.5, 3.0),
    Adjustment.LOUDER: ("volume", 1.4, 0.15, 2.0),
    Adjustment.QUIETER: ("volume", 1 / 1.4, 0.15, 2.0),
    Adjustment.SOUNDS_LOUDER: ("sound_volume", 1.6, 0.05, 2.0),
    Adjustment.SOUNDS_QUIETER: ("sound_volume", 1 / 1.6, 0.05, 2.0),
}
_DETAILS = {Adjustment.BRIEF: "brief", Adjustment.NORMAL: "plain", Adjustment.DETAILED: "detailed"}
_PACES = {Adjustment.MORE_TIME: 1.4, Adjustment.LESS_TIME: 1 / 1.4}


def _clamped(value: float, lowest: float, highest: float) -> float:
    return round(min(max(value, lowest), highest), 3)


class Preferences:
    def __init__(self, stage: Stage, narrator: NarratorPort) -> None:
        self._stage, self._home, self._narrator = stage, stage.home, narrator
        self._player: str | None = None
        self._apply()

    def turn_to(self, player: str | None) -> None:
        self._player = player
        self._apply()

    def _apply(self) -> None:
        settings, needs = self._home.settings, self._stage.needs(self._player)
        self._stage.words.manner = needs.detail or ("child" if needs.child else settings.detail)
        self._narrator.adjust(settings.rate, settings.volume, settings.sound_volume)

    def asked(self, question: Ask[object] | None) -> str | None:
        return (question and question.player) or self._player

    def needs(self, question: Ask[object] | None) -> Needs:
        return self._stage.needs(self.asked(question))

    def patience(self, question: Ask[object] | None) -> float:
        return self._home.settings.patience * self.needs(question).pace

    def _scan_seconds(self, question: Ask[object] | None) -> float:
        return press_timing_of(self._stage, self.asked(question)).scan_seconds

    def change(self, command: Adjustment, question: Ask[object] | None) -> bool:
        """Carries out a command such as "faster". False if its dial is at the end already."""
        changed = True
        if command in _DIALS:
            name, factor, lowest, highest = _DIALS[command]
            before = getattr(self._home.settings, name)
            self._home.change_settings(**{name: _clamped(before * factor, lowest, highest)})
            changed = getattr(self._home.settings, name) != before
        elif command in _DETAILS:
            self._change_detail(_DETAILS[command], question)
        else:
            changed = self._change_pace(_PACES[command], question)
        self._apply()
        return changed

    def _has_profile(self, question: Ask[object] | None) -> bool:
        return self._stage.has_profile(self.asked(question))

    def _change_detail(self, detail: str, question: Ask[object] | None) -> None:
        if (player := self.asked(question)) and self._has_profile(question):
            storyteller = detail == "plain" and self.needs(question).child
            self._home.change_needs(player, detail=None if storyteller else detail)
        else:
            self._home.change_settings(detail=detail)

    def _change_pace(self, factor: float, question: Ask[object] | None) -> bool:
        before = (self.patience(question), self._scan_seconds(question))
        scan_seconds = _clamped(before[1] * factor, 0.4, 15)
        if (player := self.asked(question)) and self._has_profile(question):
            pace = _clamped(self.needs(question).pace * factor, 0.5, 6)
            self._home.change_needs(player, pace=pace, scan_seconds=scan_seconds)
        else:
            patience = _clamped(self._home.settings.patience * factor, 0.5, 6)
            self._home.change_settings(patience=patience, scan_seconds=scan_seconds)
        return (self.patience(question), self._scan_seconds(question)) != before
