"""Never stale, never half-built."""

import time
import warnings

import psutil
import pytest
import torch

from bookbuild.folders import sole_use_of
from bookbuild.running.isolation import fresh_state
from bookcore import BookError
from bookcore.record import Record

SCRIPT = "gallery/first.py"
LAST_LINE = "total = total / 2"


def test_each_language_shows_the_run(mini, docs, capsys):
    docs()
    for language, word in ("en", "Result"), ("he", "תוצאה"):
        page = mini.page(f"{language}/first.html")
        assert all(part in page for part in ("total is 21", word, "10.50"))
        assert "CPU" in page and "PyTorch" in page
    terminal = capsys.readouterr().out
    assert "Running gallery/first.py" in terminal
    assert " s  gallery/first.py" in terminal
    assert terminal.endswith(f"Open {mini.site / 'index.html'}\n")


@pytest.mark.parametrize(
    "code, cause",
    [
        ("1 / 0", "ZeroDivisionError"),
        ("import warnings; warnings.warn('careful')", "UserWarning: careful"),
        ("import logging; logging.warning('logged')", "logged"),
        ("import sys; sys.exit(0)", "sys.exit"),
        ("input()", "input"),
        ("total = = 2", "SyntaxError"),
        ("import edubook", "from edubook import name"),
    ],
)
def test_a_failing_script_is_named_with_line_and_cause(
    mini, docs, code, cause
):
    mini.edit(SCRIPT, LAST_LINE, code)
    with pytest.raises(BookError, match=rf"first\.py:8: .*{cause}"):
        docs()
    assert not mini.site.exists()


def test_a_script_that_outlasts_the_limit_is_stopped(mini, docs):
    mini.edit(SCRIPT, LAST_LINE, "import time; time.sleep(60)")
    with pytest.raises(BookError, match=r"first\.py:8: .* limit of 1 seconds"):
        docs(time_limit=1)


def test_pass_break_revert(mini, docs):
    docs()
    whole = mini.snapshot()
    mini.edit(SCRIPT, LAST_LINE, "1 / 0")
    with pytest.raises(BookError):
        docs()
    assert mini.snapshot() == whole
    mini.edit(SCRIPT, "1 / 0", LAST_LINE)
    docs()
    assert (
        mini.page("en/first.html").encode()
        == whole[mini.site / "en/first.html"]
    )


def test_edit_kill_revert(mini, docs):
    docs()
    whole = mini.snapshot()
    signal = mini.root / "running"
    stall = f"open({str(signal)!r}, 'w').close(); import time; time.sleep(60)"
    mini.edit(SCRIPT, "20 + 1", f"999; {stall}")
    with mini.start(
        "docs", "--workers", "1", PYTHONIOENCODING="cp1252"
    ) as build:
        while not signal.exists():
            assert build.poll() is None, build.stdout.read()
            time.sleep(0.05)
        workers = psutil.Process(build.pid).children()
        build.kill()
        build.stdout.read()  # ends only when the workers have gone too
    assert workers and mini.snapshot() == whole
    mini.edit(SCRIPT, f"999; {stall}", "20 + 1")
    docs()
    assert "total is 21" in mini.page("en/first.html")


def test_a_kill_between_the_two_renames_is_repaired(mini, docs):
    docs()
    whole = mini.snapshot()
    mini.site.rename(mini.site.with_suffix(".previous"))
    mini.edit(SCRIPT, LAST_LINE, "1 / 0")
    with pytest.raises(BookError):
        docs()
    assert mini.snapshot() == whole


def test_an_unchanged_script_runs_afresh(mini, docs):
    number = mini.root / "number"
    code = f"int(__import__('pathlib').Path({str(number)!r}).read_text())"
    mini.edit(SCRIPT, "20 + 1", code)
    for text in "5", "6":
        number.write_text(text)
        docs()
        assert f"total is {text}" in mini.page("he/first.html")


def test_a_script_edited_during_the_build_fails_it(mini, docs):
    path = f"__import__('pathlib').Path({str(mini.root / SCRIPT)!r})"
    mini.append(SCRIPT, f"{path}.write_bytes({path}.read_bytes() + b'#')")
    with pytest.raises(BookError, match="first.py changed during the build"):
        docs()


def test_a_deleted_chapter_disappears(mini, docs):
    mini.write("gallery/second.py", mini.read(SCRIPT))
    mini.add_edition("en", ["first", "second"])
    docs()
    assert len(list(mini.site.rglob("second*"))) == 8
    for name in "gallery/second.py", "docs/en/second.md":
        (mini.root / name).unlink()
    mini.add_edition("en", ["first"])
    docs()
    assert not list(mini.site.rglob("second*"))
    assert "second" not in mini.page("en/searchindex.js")


def test_one_scripts_settings_do_not_reach_the_next(mini, docs):
    probe = (
        "import os, numpy as np, torch, pandas as pd, matplotlib as mpl\n"
        "print(torch.rand(2), np.random.rand(2), torch.tensor(1e-40) * 1,"
        " torch.is_grad_enabled(), mpl.rcParams['font.size'],"
        " pd.Series([1 / 3]), os.environ.get('LEAK'))\n"
    )
    meddling = (
        "torch.set_default_dtype(torch.float64)\n"
        "torch.set_grad_enabled(False)\n"
        "torch.set_flush_denormal(True); torch.set_printoptions(precision=1)\n"
        "np.set_printoptions(1); pd.set_option('display.precision', 1)\n"
        "mpl.rcParams['font.size'] = 3; os.environ['LEAK'] = 'yes'"
    )
    mini.append(SCRIPT, probe + meddling)
    printed = []
    for _ in range(2):
        docs()
        printed.append(
            Record.load(mini.site / "_run/first").cells["rebind"].printed
        )
    assert printed[0] == printed[1]


def test_results_do_not_depend_on_the_number_of_workers(mini, docs):
    mini.add_edition("en", ["first", "second"])
    mini.append(
        SCRIPT, "import torch\nprint(torch.randn(999, 999).sum().item())"
    )
    mini.write("gallery/second.py", mini.read(SCRIPT))
    docs()
    with_one = {
        p: b for p, b in mini.snapshot().items() if p.suffix == ".json"
    }
    with mini.start("docs", "--workers", "2") as build:
        assert "Open" in build.communicate()[0]
    assert len(with_one) == 2 and with_one.items() <= mini.snapshot().items()


def test_shifting_seeds_reaches_every_generator(mini, docs):
    draws = {
        "torch.manual_seed(1)": "torch.rand(1).item()",
        "random.seed(1)": "random.random()",
        "own = random.Random(7)": "own.random()",
        "rng = np.random.default_rng(seed=1)": "rng.random()",
        "state, _ = gymnasium.make('CartPole-v1').reset(seed=1)": "state[0]",
    }
    mini.append(SCRIPT, "import gymnasium, random, torch, numpy as np")
    for seeding, draw in draws.items():
        mini.append(SCRIPT, f"{seeding}\nprint({draw})")
    printed = []
    for shift in 0, 1:
        docs(seed_shift=shift)
        record = Record.load(mini.site / "_run/first")
        printed += record.cells["rebind"].printed.split()
    assert len(set(printed)) == 2 * len(draws)


def test_an_edit_in_a_sub_package_during_the_build_fails_it(mini):
    mini.copy_package()
    module = str(mini.root / "edubook/plots/style.py")
    mini.append(SCRIPT, f"with open({module!r}, 'a') as f: f.write('#')")
    with mini.start("docs", "--workers", "1") as build:
        assert "style.py changed during the build" in build.communicate()[0]


def test_an_old_driver_that_warns_once_does_not_fail_it(monkeypatch):
    warned = []

    def is_available():
        if not warned:
            warned.append(warnings.warn("too old", stacklevel=1))
        return False

    monkeypatch.setattr(torch.cuda, "is_available", is_available)
    with fresh_state():
        assert warned and not torch.cuda.is_available()


def test_a_second_build_at_once_is_refused(mini, docs):
    with (
        sole_use_of(mini.root / "build" / "unfinished"),
        pytest.raises(BookError, match="Another build"),
    ):
        docs()
