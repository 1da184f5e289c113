"""What is said and what is understood, as data in a folder for each language."""

from assistant.words.catalogue import LANGUAGES, Words, system_language

__all__ = ["LANGUAGES", "Words", "system_language"]
