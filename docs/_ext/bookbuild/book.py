"""The steps that a full build and a preview have in common."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from bookbuild.rendering.front_door import write_front_door
from bookbuild.rendering.job import EditionJob
from bookbuild.running.job import ScriptJob
from bookbuild.running.needs import KINDS, Kind, Need, SurveyJob, needs_of
from bookbuild.running.plan import Plan
from bookbuild.workers import Workers
from bookcore import BookError, read_source
from bookcore.bundle import bundled_modules
from bookcore.editions import REFERENCE, Edition, read_editions
from bookcore.record import RUN_FOLDER
from bookcore.script import Script, read_script

TIME_LIMIT = 600.0  # seconds, for one script


@dataclass
class Book:
    """A book's sources, and the workshop folder in which it is built."""

    root: Path
    workshop: Path
    workers: Workers
    time_limit: float = TIME_LIMIT
    pages: tuple[str, ...] = ()  # only these; all if empty
    seed_shift: int = 0
    unmet: set[Need] = field(default_factory=set)
    seconds: dict[str, float] = field(default_factory=dict)

    @property
    def site(self) -> Path:
        return self.workshop / "html"

    def editions(self) -> list[Edition]:
        return list(read_editions(self.root / "docs").values())

    def read_scripts(self) -> list[Script]:
        """The scripts, those likely to take longest first."""
        english = read_editions(self.root / "docs")[REFERENCE]
        for path in self.root.glob("docs/*/*.md"):
            read_source(path)  # Sphinx would not name a file it cannot decode
        for page in self.pages:
            if not english.has(page):
                raise BookError(f"There is no page {english.source(page)}.")
        scripts = [
            read_script(path, self.seed_shift)
            for path in sorted(self.root.glob("gallery/*.py"))
            if not self.pages or path.stem in self.pages
        ]
        for script in scripts:
            bundled_modules(script)  # refuses a script that cannot stand alone
            if not english.has(script.slug):
                raise BookError(
                    f"{script.path}:1: this script has no chapter. Write "
                    f"{english.source(script.slug)}, or delete the script."
                )
        return sorted(
            scripts,
            key=lambda script: (
                bool(needs_of(script)),
                "choose_device" in script.helpers,
                sum(len(cell.code) for cell in script.cells),
            ),
            reverse=True,
        )

    def survey(self, scripts: list[Script], publish: bool) -> None:
        """Find out which of the scripts' needs cannot be met."""
        needs = frozenset(n for script in scripts for n in needs_of(script))
        needs_device = any("choose_device" in s.helpers for s in scripts)
        # One for each worker, so that all import torch at the same time.
        surveys = [SurveyJob(needs, needs_device)]
        surveys += [SurveyJob(frozenset(), needs_device)] * (
            self.workers.count - 1
        )
        problems = {
            need: problem
            for _, unmet, _ in self.workers.run(surveys)
            for need, problem in unmet.items()
        }
        for need, problem in problems.items():
            if publish:
                raise BookError(f"--publish needs {need.kind.what}. {problem}")
            print(f"{problem}\n{need.kind.consequence}")
        self.unmet = set(problems)

    def lacking(self, script: Script) -> list[Kind]:
        kinds = {need.kind for need in needs_of(script) & self.unmet}
        return [kind for kind in KINDS if kind in kinds]

    def run(self, scripts: Iterable[Script]) -> Iterator[Script]:
        """Run the scripts, and yield each once its record is written."""
        plans = [
            Plan(
                script,
                self.site / RUN_FOLDER / script.slug,
                self.workshop / "output" / script.slug,
                self.lacking(script),
                self.seed_shift,
            )
            for script in scripts
        ]
        jobs = [ScriptJob(plan, self.time_limit) for plan in plans]
        for job, _, seconds in self.workers.run(
            jobs, lambda job: print(f"Running {job.name}")
        ):
            self.seconds[job.name] = seconds
            yield job.plan.script

    def render(self, languages: Iterable[str] = ()) -> None:
        """Render the editions named, or all of them."""
        editions = read_editions(self.root / "docs")
        jobs = [
            EditionJob(
                editions[code].folder,
                self.site,
                self.site / code,
                self.workshop / "doctrees" / code,
                pages=self.pages,
            )
            for code in languages or editions
        ]
        faults = ""
        for job, found, seconds in self.workers.run(
            jobs, lambda job: print(f"Rendering {job.name}")
        ):
            self.seconds[job.name] = seconds
            faults += found
        write_front_door(self.site, editions)
        if faults:
            raise BookError(faults.strip())
