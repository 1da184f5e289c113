"""Fits the narrator and the waits to the player whose turn it is, and remembers what they ask for."""

from assistant.dialogue import Ask, Needs
from assistant.host.ports import Narrator
from assistant.host.stage import Stage

# command: setting, factor, lowest, highest
_DIALS = {
    "faster": ("rate", 1.2, 0.5, 3.0),
    "slower": ("rate", 1 / 1.2, 0.5, 3.0),
    "louder": ("volume", 1.4, 0.15, 2.0),
    "quieter": ("volume", 1 / 1.4, 0.15, 2.0),
    "sounds louder": ("sound_volume", 1.6, 0.05, 2.0),
    "sounds quieter": ("sound_volume", 1 / 1.6, 0.05, 2.0),
}
_DETAILS = {"brief": "brief", "normal": "plain", "detailed": "detailed"}
_PACES = {"more time": 1.4, "less time": 1 / 1.4}


def _clamped(value: float, lowest: float, highest: float) -> float:
    return round(min(max(value, lowest), highest), 3)


class Adapting:
    def __init__(self, stage: Stage, narrator: Narrator) -> None:
        self._stage, self._home, self._narrator = stage, stage.home, narrator
        self.player: str | None = None
        self.apply()

    def apply(self) -> None:
        settings, needs = self._home.settings, self._stage.needs(self.player)
        self._stage.words.manner = needs.detail or ("child" if needs.child else settings.detail)
        self._narrator.adjust(settings.rate, settings.volume, settings.sound_volume)

    def asked(self, ask: Ask | None) -> str | None:
        return (ask and ask.player) or self.player

    def needs(self, ask: Ask | None) -> Needs:
        return self._stage.needs(self.asked(ask))

    def patience(self, ask: Ask | None) -> float:
        return self._home.settings.patience * self.needs(ask).pace

    def scan_seconds(self, ask: Ask | None) -> float:
        return self.needs(ask).scan_seconds if self._has_profile(ask) else self._home.settings.scan_seconds

    def change(self, command: str, ask: Ask | None) -> bool:
        """Carries out a command such as "faster". False if its dial is at the end already."""
        changed = True
        if command in _DIALS:
            name, factor, lowest, highest = _DIALS[command]
            before = getattr(self._home.settings, name)
            self._home.change_settings(**{name: _clamped(before * factor, lowest, highest)})
            changed = getattr(self._home.settings, name) != before
        elif command in _DETAILS:
            self._change_detail(_DETAILS[command], ask)
        else:
            changed = self._change_pace(_PACES[command], ask)
        self.apply()
        return changed

    def _has_profile(self, ask: Ask | None) -> bool:
        return self._home.profile_name(self.asked(ask) or "") in self._home.players

    def _change_detail(self, detail: str, ask: Ask | None) -> None:
        if (player := self.asked(ask)) and self._has_profile(ask):
            storyteller = detail == "plain" and self.needs(ask).child
            self._home.change_needs(player, detail=None if storyteller else detail)
        else:
            self._home.change_settings(detail=detail)

    def _change_pace(self, factor: float, ask: Ask | None) -> bool:
        before = (self.patience(ask), self.scan_seconds(ask))
        scan_seconds = _clamped(before[1] * factor, 0.4, 15)
        if (player := self.asked(ask)) and self._has_profile(ask):
            pace = _clamped(self.needs(ask).pace * factor, 0.5, 6)
            self._home.change_needs(player, pace=pace, scan_seconds=scan_seconds)
        else:
            patience = _clamped(self._home.settings.patience * factor, 0.5, 6)
            self._home.change_settings(patience=patience, scan_seconds=scan_seconds)
        return (self.patience(ask), self.scan_seconds(ask)) != before
