"""A browser of Chromium's family, for printing and for the browser tests."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from playwright.sync_api import Browser, Error, Playwright, sync_playwright

from bookcore import BookError

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
CHANNELS = ("chrome", "msedge")  # Playwright knows where these are installed


def _candidates() -> list[dict[str, Any]]:
    programs = list(filter(None, map(shutil.which, NAMES)))
    # Ubuntu's is a snap, which cannot read most folders: it comes last.
    snaps = [p for p in programs if p.startswith("/snap/") or "-browser" in p]
    return [
        *({"executable_path": p} for p in programs if p not in snaps),
        *({"channel": channel} for channel in CHANNELS),
        *({"executable_path": p} for p in snaps),
    ]


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield launch(playwright)


def launch(playwright: Playwright, **options: Any) -> Browser:
    for candidate in _candidates():
        with suppress(Error):
            return playwright.chromium.launch(**candidate, **options)
    raise BookError(
        "No Chromium, Chrome or Edge would start. Install one of them: on "
        "Debian, run 'sudo apt-get install chromium'."
    )


if __name__ == "__main__":
    try:
        with chromium() as found:
            print(f"Chromium {found.version}")
    except BookError as error:
        sys.exit(str(error))
