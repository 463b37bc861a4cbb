"""The pieces of work that go to worker processes.

Each imports its libraries when it runs, so the parent process stays small.
"""

import faulthandler
import re
from dataclasses import dataclass
from pathlib import Path

from bookcore import BookError
from bookcore.script import Script


@dataclass(frozen=True)
class ScriptJob:
    """Run a script, and write its record and figures."""

    script: Script
    record_folder: Path
    work_folder: Path
    use_sample: bool
    seed_shift: int
    time_limit: float

    @property
    def name(self) -> str:
        return f"gallery/{self.script.path.name}"

    @property
    def _trace_file(self) -> Path:
        return self.work_folder.with_suffix(".trace")

    def run(self) -> None:
        from bookbuild.execute import execute

        self._trace_file.parent.mkdir(parents=True, exist_ok=True)
        with self._trace_file.open("w") as trace:
            # This ends the process even when it is stuck in compiled code.
            faulthandler.dump_traceback_later(
                self.time_limit, exit=True, file=trace
            )
            faulthandler.enable(trace)
            try:
                execute(self)
            finally:
                faulthandler.cancel_dump_traceback_later()
                faulthandler.disable()
        self._trace_file.unlink()

    def explain_death(self) -> str:
        trace = ""
        if self._trace_file.exists():
            trace = self._trace_file.read_text("ascii", "replace")
        name = re.escape(self.script.path.name)
        line = re.search(rf'{name}", line (\d+)', trace)
        where = f"{self.script.path}:{line[1]}" if line else self.script.path
        if trace.startswith("Timeout"):
            return (
                f"{where}: still running after the time limit of "
                f"{self.time_limit:g} seconds. Make it quicker, or raise "
                "--time-limit."
            )
        return f"{where}: its process crashed, exited or ran out of memory."


@dataclass(frozen=True)
class EditionJob:
    """Render one language with Sphinx, from the records."""

    source: Path
    site: Path
    workshop: Path
    pages: tuple[str, ...]  # only these; all if empty

    @property
    def name(self) -> str:
        return f"docs/{self.source.name}"

    def run(self) -> str:
        from bookbuild.render import render

        return render(self)

    def explain_death(self) -> str:
        return f"{self.source}: Sphinx's process died."


@dataclass(frozen=True)
class SurveyJob:
    """Check the device, and say why full MNIST cannot be had, if so."""

    needs_mnist: bool
    name = "survey"

    def run(self) -> str | None:
        import edubook

        try:
            edubook.choose_device()
        except ValueError as error:
            raise BookError(str(error)) from None
        try:
            if self.needs_mnist:
                edubook.load_mnist()
        except ValueError as error:
            return str(error)
        return None

    def explain_death(self) -> str:
        return "Importing PyTorch ended its process."
