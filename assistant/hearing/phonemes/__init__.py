"""Phonemes, read off an engine's encoder by a small network, as a second opinion on a text."""
