"""The record of one script's run, from which every language is rendered."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

RUN_FOLDER = "_run"  # in the site: a folder of figures and a record per script


def unwrapped(value: Any) -> Any:
    """A recorded value, with a tensor of one number as that number."""
    while isinstance(value, list) and len(value) == 1:
        value = value[0]
    return value


@dataclass
class Figure:
    file: str
    width: int
    height: int
    frames: list[list[str]] = field(default_factory=list)  # label and file
    still: int = 0  # which of the frames `file` is
    per_second: float = 0  # frames, if it is an animation


@dataclass
class CellRun:
    outputs: list[tuple[str, str]]  # ("text", printed) or ("table", HTML)
    figures: list[Figure]
    values: dict[str, Any]

    @property
    def printed(self) -> str:
        return "\n".join(text for kind, text in self.outputs if kind == "text")


@dataclass
class Record:
    cells: dict[str, CellRun]
    device: str
    versions: dict[str, str]
    script_digest: str
    lacked: list[str]  # the needs that the build could not meet
    seed_shift: int
    thumbnail: str | None = None
    exports: list[str] = field(default_factory=list)  # scripts for widgets

    @property
    def has_run(self) -> bool:
        return bool(self.cells)

    @property
    def used_sample(self) -> bool:
        return "mnist" in self.lacked

    def save(self, folder: Path) -> None:
        text = json.dumps(asdict(self))
        (folder / "record.json").write_text(text, encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "Record":
        fields = json.loads((folder / "record.json").read_bytes())
        fields["cells"] = {
            name: CellRun(
                [tuple(output) for output in cell["outputs"]],
                [Figure(**figure) for figure in cell["figures"]],
                cell["values"],
            )
            for name, cell in fields["cells"].items()
        }
        return cls(**fields)
