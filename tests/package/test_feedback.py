"""What a student sees from check_answer and show."""

import io
import sys

import pandas as pd
import pytest

from edubook import check_answer, show


@pytest.mark.parametrize(
    "answer, printed",
    [
        (None, "Not answered yet."),
        (-4, "Not yet. Check the sign."),
        (5, "Not yet. Halve 8."),
        (
            "4",
            "Not yet. Check the sign.\nChecking your answer raised TypeError",
        ),
        (4, "Correct!"),
    ],
)
def test_the_first_unmet_condition_gives_the_advice(capsys, answer, printed):
    check_answer(
        answer,
        (lambda: answer > 0, "Check the sign."),
        (lambda: answer == 4, "Halve 8."),
    )
    assert capsys.readouterr().out.startswith(printed)


@pytest.mark.parametrize(
    "encoding, shown", [("cp1255", "כן"), ("cp1252", "KAF")]
)
def test_show_survives_a_narrow_console(monkeypatch, encoding, shown):
    console = io.TextIOWrapper(io.BytesIO(), encoding)
    monkeypatch.setattr(sys, "stdout", console)
    show(pd.DataFrame({"label": ["כן", "żółć"]}))
    console.seek(0)
    assert shown in console.read()
