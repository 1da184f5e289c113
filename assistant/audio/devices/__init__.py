"""The live speaker and microphone, each held by a child process."""
