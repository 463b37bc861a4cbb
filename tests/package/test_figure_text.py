"""A reader's words stay text, and Hebrew reads rightly, wherever shown."""

import builtins
import io
import sys

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from edubook import figure_text, plot_confusion, plot_images, show


@pytest.fixture
def old_matplotlib(monkeypatch):
    monkeypatch.setattr(matplotlib, "__version_info__", (3, 10, 0))
    yield
    plt.close("all")


@pytest.mark.parametrize(
    ("typed", "seen"),
    [
        ("cat 12 (a)", "cat 12 (a)"),
        ("שלום עולם!", "!םלוע םולש"),
        ("כיתה 12", "12 התיכ"),
        ("עד 3.5% בשנה", "הנשב 3.5% דע"),
        ("גיל (שנים)", "(םינש) ליג"),
        ("מחיר (USD)", "(USD) ריחמ"),
        ("Recall of לא עבר", "Recall of רבע אל"),
        ("Recall of סוג 2 now", "Recall of 2 גוס now"),
        ("P(כן) is 3", "P(ןכ) is 3"),
        ("בדיקת covid 19 שנייה", "היינש covid 19 תקידב"),
        ("_ספ", "פס_"),
        ("חתול\nכלב", "לותח\nבלכ"),
    ],
)
def test_old_matplotlib_gets_the_order_seen(old_matplotlib, typed, seen):
    assert figure_text(typed) == seen


def test_new_matplotlib_orders_the_letters_itself(monkeypatch):
    monkeypatch.setattr(matplotlib, "__version_info__", (3, 11, 0))
    assert figure_text("שלום עולם!") == "שלום עולם!"


def test_the_plots_turn_hebrew_round(old_matplotlib):
    ax = plot_confusion([0, 1], [0, 1], ["לא", "כן"])
    assert [t.get_text() for t in ax.get_yticklabels()] == ["אל", "ןכ"]
    fig = plot_images(np.zeros((2, 4, 4)), ["לא", "כן"], wrong=[False, True])
    assert [ax.get_title() for ax in fig.axes] == ["אל", "ןכ ×"]


def test_awkward_names_are_drawn_with_no_error_or_warning():
    names = ["$_$", r"$\frac$", r"a\$b$c$", "猫", "tab\there", "long " * 40]
    plot_confusion(range(6), range(6), names).figure.canvas.draw()
    plot_images(np.zeros((6, 4, 4)), names).canvas.draw()
    plt.close("all")
    assert figure_text("猫") == "U+732B"


def test_a_cp1255_console_gets_hebrew_and_obeys_nothing(monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), "cp1255", write_through=True)
    monkeypatch.setattr(sys, "stdout", console)
    show("שלום ę \x1b[2J")
    assert console.buffer.getvalue().decode("cp1255").strip() == (
        r"שלום \N{LATIN SMALL LETTER E WITH OGONEK} \x1b[2J"
    )


def test_a_notebook_shows_tags_and_dollars_as_text(monkeypatch):
    shown = []

    def display(table):
        shown.append(table._repr_html_())

    monkeypatch.setattr(builtins, "display", display, raising=False)
    show(pd.Series(["<b>$5 to $10"]))
    assert "&lt;b&gt;" in shown[0]
    assert "tex2jax_ignore" in shown[0]
