"""The steps that a full build and a preview have in common."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from bookbuild.front_door import write_front_door
from bookbuild.jobs import EditionJob, ScriptJob, SurveyJob
from bookbuild.workers import Workers
from bookcore import BookError, read_source
from bookcore.bundle import bundled_modules
from bookcore.editions import REFERENCE, read_editions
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
    use_sample: bool = False
    seconds: dict[str, float] = field(default_factory=dict)

    @property
    def site(self) -> Path:
        return self.workshop / "html"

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
                script.uses_mnist,
                "choose_device" in script.helpers,
                sum(len(cell.code) for cell in script.cells),
            ),
            reverse=True,
        )

    def choose_data(self, scripts: list[Script], publish: bool) -> None:
        survey = SurveyJob(any(script.uses_mnist for script in scripts))
        [(_, problem, _)] = self.workers.run([survey])
        if problem and publish:
            raise BookError(f"--publish needs full MNIST. {problem}")
        if problem:
            print(f"{problem}\nUsing the 5,000-digit sample of MNIST instead.")
        self.use_sample = bool(problem)

    def run(self, scripts: Iterable[Script]) -> Iterator[Script]:
        """Run the scripts, and yield each once its record is written."""
        jobs = [
            ScriptJob(
                script,
                self.site / RUN_FOLDER / script.slug,
                self.workshop / "output" / script.slug,
                self.use_sample and script.uses_mnist,
                self.seed_shift,
                self.time_limit,
            )
            for script in scripts
        ]
        for job, _, seconds in self.workers.run(
            jobs, lambda job: print(f"Running {job.name}")
        ):
            self.seconds[job.name] = seconds
            yield job.script

    def render(self, languages: Iterable[str] = ()) -> None:
        """Render the editions named, or all of them."""
        editions = read_editions(self.root / "docs")
        jobs = [
            EditionJob(
                editions[code].folder, self.site, self.workshop, self.pages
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
