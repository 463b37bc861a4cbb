import linecache

import pytest

from edubook.source import class_source

FIRST = """\
@dataclass
class Coin:
    sides: int = 2

    @torch.no_grad()
    def toss(self):
        return self.sides
"""
SECOND = "class Coin(dict):\n    def toss(self):\n        return 6\n"


def run_cell(code, monkeypatch):
    """As a notebook does: the code is in linecache, and in no file."""
    entry = len(code), None, code.splitlines(True), "<cell>"
    monkeypatch.setitem(linecache.cache, "<cell>", entry)
    names = {"__name__": "__main__"}
    exec(compile(code, "<cell>", "exec"), names)
    return names


def test_each_class_of_a_cell_is_found_whole(monkeypatch):
    imports = "import torch\nfrom dataclasses import dataclass\n"
    cell = f"{imports}{FIRST}\n\nOld = Coin\n{SECOND}print(1)\n"
    names = run_cell(cell, monkeypatch)
    assert class_source(names["Old"]) == FIRST
    assert class_source(names["Coin"]) == SECOND


def test_what_has_no_code_of_its_own_is_refused():
    class Inner:
        def method(self):
            pass

    for cls in Inner, type("Empty", (), {}), int:
        with pytest.raises(ValueError, match="Cannot find the code"):
            class_source(cls)
    with pytest.raises(ValueError, match="Pass a class"):
        class_source(Inner())
