"""The pieces of the conversation."""
