"""The download of your_app serves each project's model, as a reader's does."""

import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import joblib
import pandas as pd
import pytest
from playwright.sync_api import expect

from bookcore.record import RUN_FOLDER, Record
from edubook import photo_probabilities, predict_rows
from tests.sources import SCRIPTS

PYTHON = os.environ.get("EDUBOOK_DOWNLOADS_PYTHON", sys.executable)
PATIENCE = 60_000  # milliseconds
MARKUP = "<b>**שלום**</b>"
# As in a notebook, where launch returns. A mock stands for a public link.
RUN_AGAIN = """
import sys, gradio as gr, httpx
from unittest.mock import Mock
sys.ps1, cell = ">>>", sys.argv[1]
with gr.Blocks(analytics_enabled=False) as app:
    gr.Textbox()
for _ in range(2):
    gr.tunneling.CURRENT_TUNNELS[:] = [link := Mock()]
    exec(cell.replace("serve = False", "serve = True"))
    assert link.kill.called and httpx.get(app.local_url).is_success
    assert (app.server_name, app.share) == ("127.0.0.1", False)
exec(cell)
assert not app.is_running
"""


def saved_by(site, slug, name):
    if Record.load(site / RUN_FOLDER / slug).lacked:
        pytest.skip(f"{slug} did not run in this build")
    return site.parent / "output" / slug / "edubook_output" / slug / name


@pytest.fixture
def application(site, browser, tmp_path):
    """Change the two marked lines, run the script, and open its page."""

    @contextmanager
    def start(model_file):
        source = (site / "en" / "your_app.py").read_text("utf-8")
        for name, value in ("model_file", str(model_file)), ("serve", True):
            (line,) = re.findall(rf"(?m)^{name} = .*# <--.*$", source)
            source = source.replace(line, f"{name} = {value!r}")
        assert "\nshare = False " in source
        (tmp_path / "app.py").write_text(source, "utf-8")
        folder, temporary = tmp_path / "reader", tmp_path / "temporary"
        folder.mkdir(), temporary.mkdir()
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        address = f"http://127.0.0.1:{port}"
        settings = {
            "PYTHONPATH": "",
            "GRADIO_SERVER_PORT": str(port),
            "TMPDIR": str(temporary),
        }
        with (
            subprocess.Popen(
                [PYTHON, "-u", tmp_path / "app.py"],
                cwd=folder,
                env=os.environ | settings,
                stdout=subprocess.PIPE,
                encoding="utf-8",
            ) as server,
            browser.new_context(viewport={"width": 360, "height": 800}) as tab,
        ):
            try:
                lines = (line for line in server.stdout if "Running" in line)
                assert next(lines, "").strip().endswith(address)
                tab.route(
                    lambda url: urlsplit(url).hostname != "127.0.0.1",
                    lambda route: route.abort(),
                )
                tab.set_default_timeout(PATIENCE)
                page = tab.new_page()
                page.goto(address)
                config = page.request.get(f"{address}/config").json()
                assert config["analytics_enabled"] is False
                yield page
            finally:
                server.kill()
        own = folder / "edubook_output" / "your_app"
        assert all(own in p.parents for p in folder.rglob("*") if p.is_file())
        assert not any(p.is_file() for p in temporary.glob("gradio/**/*"))

    return start


def ask(page):
    """Press the button, and return the reply, which must be a new one."""
    reply = page.locator("textarea:disabled")
    before = reply.input_value()
    page.get_by_role("button", name="Ask", exact=True).click()
    expect(reply).not_to_have_value(before, timeout=PATIENCE)
    return reply.input_value()


def assert_is_the_lessons(reply, saved, row):
    prediction, *chances = predict_rows(saved, pd.DataFrame([row])).iloc[0]
    first, *others = reply.splitlines()
    assert first == f"Answer: {prediction}"
    lines = {f"{c}: {p:.0%}" for c, p in zip(saved["classes"], chances)}
    assert len(others) == min(3, len(lines)) and set(others) <= lines


def test_a_table(site, application):
    model_file = saved_by(site, "your_table", "model.joblib")
    saved = joblib.load(model_file)
    row = {"age": 30, "visits": 4, "km": 3.5, "sport": "Yoga"}
    with application(model_file) as page:
        assert ask(page) == "Cannot answer. Fill in the form first."
        for name in "age", "visits", "km":
            page.get_by_label(name, exact=True).fill(str(row[name]))
        page.get_by_label("sport").click()
        page.get_by_role("option", name=row["sport"]).click()
        assert_is_the_lessons(ask(page), saved, row)

        for typed, told in (
            (MARKUP, f"'km' takes plain numbers, not '{MARKUP}'"),
            ("3500", "Careful: in training, km was"),
            ("", "Careful: the model answered without km."),
        ):
            page.get_by_label("km", exact=True).fill(typed)
            assert told in ask(page)
            assert page.locator("b, strong").count() == 0


def test_texts(site, application):
    model_file = saved_by(site, "your_text", "model.joblib")
    saved = joblib.load(model_file)
    (column,) = saved["columns"]
    with application(model_file) as page:
        for text in "הממלכה המאוחדת", "Vereinigtes Königreich", MARKUP:
            page.get_by_label(column, exact=True).fill(text)
            assert_is_the_lessons(ask(page), saved, {column: text})
        page.get_by_label(column, exact=True).fill("  ")
        assert ask(page) == "Cannot answer. Fill in the form first."


def test_photos(site, application, tmp_path):
    model_file = saved_by(site, "your_images", "model.pt")
    printed = Record.load(site / RUN_FOLDER / "your_images").cells["predict"]
    photo, answer = re.findall(r"(?m)^\w+: +(.+)$", printed.printed)
    photo = model_file.parent / re.split(r"your_images[/\\]", photo)[1]
    chances = photo_probabilities(model_file, photo)
    (tmp_path / "notes.jpg").write_text("not a photo")

    def upload(file):
        page.get_by_role("button", name="Clear", exact=True).last.click()
        expect(page.locator("textarea:disabled")).to_have_value("")
        page.locator("input[type=file]").set_input_files(file)
        page.locator(".file-preview a[download]").wait_for()

    with application(model_file) as page:
        assert ask(page) == "Cannot answer. Choose a photo first."
        upload(photo)
        assert ask(page).splitlines() == [
            f"Answer: {answer}",
            *[f"{name}: {p:.0%}" for name, p in chances.items()][:3],
        ]
        upload(tmp_path / "notes.jpg")
        assert "Cannot read notes.jpg: this is not an image" in ask(page)


def test_running_the_cell_again_ends_a_public_link(tmp_path):
    (cell,) = [c for c in SCRIPTS["your_app"].cells if c.name == "launch"]
    assert "\nshare = False " in cell.code
    subprocess.run(
        [PYTHON, "-c", RUN_AGAIN, cell.code],
        cwd=tmp_path,
        env=os.environ | {"GRADIO_SERVER_NAME": "localhost"},
        check=True,
    )
