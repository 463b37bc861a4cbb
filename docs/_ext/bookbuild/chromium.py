"""The Chromium on PATH, for printing the book and for the browser tests."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

from bookcore import BookError

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


def find_chromium() -> str:
    program = next(filter(None, map(shutil.which, NAMES)), None)
    if not program:
        raise BookError(
            "There is no Chromium on PATH. On Debian, run 'sudo apt-get "
            "install chromium'. Elsewhere, install Chromium or Chrome, and "
            f"put it on PATH under one of these names: {', '.join(NAMES)}."
        )
    return program


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium())


if __name__ == "__main__":
    try:
        print(find_chromium())
    except BookError as error:
        sys.exit(str(error))
