"""Readers of the reader's own files, however they were saved."""
