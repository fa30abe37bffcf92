"""Hearing with Vosk."""
