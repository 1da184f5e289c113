"""The narrator's voice: turns text into sound and queues it."""
