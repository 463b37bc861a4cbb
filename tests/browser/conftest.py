import pytest

from bookbuild.chromium import chromium


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, site):
    """Open a page, by default from file://, and fail on any script error."""
    contexts, errors = [], []

    def open_page(address, width=1366, root=None, **options):
        viewport = {"width": width, "height": 800}
        contexts.append(browser.new_context(viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(f"{root or site.as_uri()}/{address}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
