import pytest

from bookcore.record import RUN_FOLDER, Record, unwrapped


class Run:
    """A chapter's record: run["cell.name"] is a value, as in the prose."""

    def __init__(self, site, slug):
        self.record = Record.load(site / RUN_FOLDER / slug)
        self.used_sample = self.record.used_sample
        self.has_published_seed = self.record.seed_shift == 0
        self.files = site.parent / "output" / slug / "edubook_output" / slug

    def __getitem__(self, key):
        cell, name = key.split(".")
        return unwrapped(self.record.cells[cell].values[name])

    def printed(self, cell):
        return self.record.cells[cell].printed


@pytest.fixture(scope="module")
def run(request, site):
    """The run of the chapter that the test file is named after."""
    run = Run(site, request.path.stem.removeprefix("test_"))
    if not run.record.has_run:
        pytest.skip(f"the build lacked {' and '.join(run.record.lacked)}")
    return run
