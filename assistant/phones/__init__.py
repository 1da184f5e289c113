"""Players and guests on their own devices. `docs/phones.md` tells how the parts fit."""
