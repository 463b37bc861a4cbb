"""A worker's job of running one script, within a time limit."""

import faulthandler
import re
from dataclasses import dataclass
from pathlib import Path

from bookbuild.imports import import_for_good
from bookbuild.running.plan import Plan
from bookcore.bundle import bundled_modules

IMPORT = r"(?m)^ *(?:import|from) (\w+)"
BUILT_ON_TORCH = {"keras", "timm", "torchvision"}


@dataclass(frozen=True)
class ScriptJob:
    plan: Plan
    time_limit: float

    @property
    def name(self) -> str:
        return f"gallery/{self.plan.script.path.name}"

    @property
    def _trace_file(self) -> Path:
        return self.plan.work_folder.with_suffix(".trace")

    def run(self) -> None:
        # Imported here, so that only the workers load the libraries.
        import_for_good("bookbuild.running.execute", *self._large_libraries())
        from bookbuild.running.execute import execute

        self._trace_file.parent.mkdir(parents=True, exist_ok=True)
        with self._trace_file.open("w") as trace:
            # This ends the process even when it is stuck in compiled code.
            faulthandler.dump_traceback_later(
                self.time_limit, exit=True, file=trace
            )
            faulthandler.enable(trace)
            try:
                execute(self.plan)
            finally:
                faulthandler.cancel_dump_traceback_later()
                faulthandler.disable()
        self._trace_file.unlink()

    def _large_libraries(self) -> list[str]:
        """Those that the script may load, whose state must be reset first."""
        script = self.plan.script
        helpers = "\n".join(bundled_modules(script).values())
        wanted = script.imports.union(re.findall(IMPORT, helpers))
        if wanted & BUILT_ON_TORCH:
            wanted.add("torch")
        return sorted(wanted & {"torch", "sklearn"})

    def explain_death(self) -> str:
        trace = ""
        if self._trace_file.exists():
            trace = self._trace_file.read_text("ascii", "replace")
        name = re.escape(self.plan.script.path.name)
        line = re.search(rf'{name}", line (\d+)', trace)
        where = (
            f"{self.plan.script.path}:{line[1]}"
            if line
            else self.plan.script.path
        )
        if trace.startswith("Timeout"):
            return (
                f"{where}: still running after the time limit of "
                f"{self.time_limit:g} seconds. Make it quicker, or raise "
                "--time-limit."
            )
        return f"{where}: its process crashed, exited or ran out of memory."
