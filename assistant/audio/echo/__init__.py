"""Takes the narrator's voice out of what the microphone hears."""
