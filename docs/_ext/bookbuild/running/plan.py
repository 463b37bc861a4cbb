"""What to run, where to put what it makes, and what it must do without."""

from dataclasses import dataclass
from pathlib import Path

from bookbuild.running.needs import Kind
from bookcore.script import Script


@dataclass(frozen=True)
class Plan:
    script: Script
    record_folder: Path
    work_folder: Path
    lacking: list[Kind]
    seed_shift: int
