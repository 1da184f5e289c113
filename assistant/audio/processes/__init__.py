"""Child processes, for whatever may hang, crash or hold the GIL."""
