"""Checks of a reader's table, and the use of a model saved from it."""
