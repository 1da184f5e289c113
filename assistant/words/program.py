"""What a user types to start the program: a checkout has its launcher, and only a wheel puts a command on the path."""

import sys
from pathlib import Path

_IN_A_CHECKOUT = (Path(__file__).parents[2] / "play.cmd").is_file()
_LAUNCHER = r".\play.cmd" if sys.platform == "win32" else "./play"  # PowerShell needs the dot too
PROGRAM = _LAUNCHER if _IN_A_CHECKOUT else "tableghost"
