"""What a script needs from outside, how to check it, and what if not.

A script declares a need by importing the helper that meets it.
"""

import ast
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from bookbuild.imports import import_for_good
from bookcore import BookError
from bookcore.script import Script


def _check_mnist(_: str) -> None:
    from edubook import load_mnist

    load_mnist()


def _mnist_sample() -> Any:
    from bookbuild.running.sample import load_sample

    return load_sample()


def _check_weights(model: str) -> None:
    from edubook.datasets.pretrained import fetch_weights

    fetch_weights(model)


@dataclass(frozen=True)
class Kind:
    name: str  # the catalogues' notice to readers is without_<name>
    helper: str
    is_named: bool  # the helper's first argument says which one is needed
    what: str
    check: Callable[[str], None]  # raises ValueError if it cannot be had
    stand_in: Callable[..., Any] | None  # with none, the script does not run
    consequence: str


KINDS = (
    Kind(
        name="mnist",
        helper="load_mnist",
        is_named=False,
        what="full MNIST",
        check=_check_mnist,
        stand_in=_mnist_sample,
        consequence="The MNIST chapters use the 5,000-digit sample.",
    ),
    Kind(
        name="weights",
        helper="load_pretrained",
        is_named=True,
        what="pretrained weights",
        check=_check_weights,
        stand_in=None,
        consequence="The chapters that need them are shown without output.",
    ),
)


@dataclass(frozen=True)
class Need:
    kind: Kind
    item: str = ""


def needs_of(script: Script) -> set[Need]:
    needs = set()
    for kind in KINDS:
        if kind.helper in script.helpers and not kind.is_named:
            needs.add(Need(kind))
        elif kind.helper in script.helpers:
            needs |= {Need(kind, name) for name in _names(script, kind.helper)}
    return needs


def _names(script: Script, helper: str) -> Iterable[str]:
    for line, call in script.calls(helper):
        if not call.args or not isinstance(call.args[0], ast.Constant):
            raise BookError(
                f"{script.path}:{line}: give {helper} its name in quotes, so "
                "that the build can tell what this script needs."
            )
        yield str(call.args[0].value)


def _check_device() -> None:
    import_for_good("torch")
    from edubook import choose_device

    try:
        choose_device()
    except ValueError as error:
        raise BookError(str(error)) from None


@dataclass(frozen=True)
class SurveyJob:
    """Check the device, and say why each unmet need is unmet."""

    needs: frozenset[Need]
    needs_device: bool
    name = "survey"

    def run(self) -> dict[Need, str]:
        if self.needs_device:
            _check_device()
        unmet = {}
        for need in sorted(self.needs, key=lambda n: (n.kind.name, n.item)):
            try:
                need.kind.check(need.item)
            except ValueError as error:
                unmet[need] = str(error)
        return unmet

    def explain_death(self) -> str:
        return "Importing PyTorch ended its process."
