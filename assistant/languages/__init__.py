"""Spelling, numbers, sounds and word families, for each language."""
