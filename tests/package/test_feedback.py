"""What a student sees from check_answer and show."""

import io
import sys

import pandas as pd
import pytest
import torch

from edubook import check_answer, show, snapshot


@pytest.mark.parametrize(
    "answer, printed",
    [
        (None, "Not answered yet."),
        (-4, "Not yet. Check the sign."),
        (5, "Not yet. Halve 8."),
        (
            "4",
            "Not yet. Expected a number, but got str: '4'\n"
            "Checking your answer raised TypeError",
        ),
        (4, "Correct!"),
    ],
)
def test_the_first_unmet_condition_gives_the_advice(capsys, answer, printed):
    check_answer(
        answer,
        (lambda: answer > 0, "Check the sign."),
        (lambda: answer == 4, "Halve 8."),
        expected="a number",
    )
    assert capsys.readouterr().out.startswith(printed)


@pytest.mark.parametrize(
    "answer, shape, fits",
    [
        (torch.ones(1, 1), (), True),
        (2.5, (), True),
        (torch.ones(3), (), False),
        ([1], (), False),
        ([[1, 2]], (1, 2), True),
        (torch.ones(2, 1), (2,), False),
        ("ab", (), False),
    ],
)
def test_a_wrong_shape_gets_no_diagnosis(capsys, answer, shape, fits):
    check_answer(answer, (lambda: False, "Advice."), shape=shape)
    said = capsys.readouterr().out
    assert ("Advice." in said, "but got" in said) == (fits, not fits)


def test_a_snapshot_outlives_rebinding_and_training():
    names = {"torch": torch}
    exec(
        "w = torch.ones(1, requires_grad=True) * 1\nscale = 2\n"
        "def inner(): return w * scale\ndef outer(): return inner().item()",
        names,
    )
    lesson = snapshot(w=names["w"], outer=names["outer"])
    exec("w += 5\nscale = None", names)
    assert (lesson.w.item(), lesson.outer()) == (1, 2)


@pytest.mark.parametrize(
    "encoding, shown", [("cp1255", "כן"), ("cp1252", "KAF")]
)
def test_show_survives_a_narrow_console(monkeypatch, encoding, shown):
    console = io.TextIOWrapper(io.BytesIO(), encoding)
    monkeypatch.setattr(sys, "stdout", console)
    show(pd.DataFrame({"label": ["כן", "żółć"]}))
    console.seek(0)
    assert shown in console.read()
