"""What the build and the pages share: scripts, records and editions."""


class BookError(Exception):
    """A fault in the book, worded for its author: file, line and fix."""
