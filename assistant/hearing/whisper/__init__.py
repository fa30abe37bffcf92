"""Hearing with Whisper."""
