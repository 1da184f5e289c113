"""What a player can do. `command` is the spelling of `options` and of saved games."""

from dataclasses import dataclass

from assistant.games.gifts.sheets import Harbour, JokerUse, Thanks, Viking


@dataclass(frozen=True)
class Recruit:
    viking: Viking
    die: int

    @property
    def command(self) -> str:
        return f"recruit {self.viking.name} {self.die}"


@dataclass(frozen=True)
class Land:
    harbour: Harbour

    @property
    def command(self) -> str:
        return f"harbour {self.harbour.name}"


@dataclass(frozen=True)
class Visit:
    number: int
    die: int | None = None  # None at a house that wants no die

    @property
    def command(self) -> str:
        return f"visit {self.number}" if self.die is None else f"visit {self.number} {self.die}"


@dataclass(frozen=True)
class Keep:
    kind: Thanks

    @property
    def command(self) -> str:
        return f"keep {self.kind}"


@dataclass(frozen=True)
class Done:
    command = "done"


Move = Recruit | Land | Visit | JokerUse | Keep | Done
Plan = tuple[Move, ...]  # the rest of a turn
