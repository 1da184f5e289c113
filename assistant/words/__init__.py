"""What is said and what is understood, as data in a folder for each language."""

from assistant.words.catalogue import LANGUAGES, Words, language_named, system_language

__all__ = ["LANGUAGES", "Words", "language_named", "system_language"]
