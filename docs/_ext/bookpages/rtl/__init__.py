"""Keeping numbers, code and English in order on a right-to-left page."""
