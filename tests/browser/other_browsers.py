"""WebKit and Firefox, behind the few calls that their tests need."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

PATIENCE_SECONDS = 30


class Browser:
    """Selenium and Marionette name these calls almost alike."""

    def __init__(self, driver, navigate):
        self.driver, self.open = driver, navigate

    def evaluate(self, expression):
        script = f"return JSON.stringify({expression}) ?? 'null'"
        return json.loads(self.run(script))

    def run(self, script):
        return self.driver.execute_script(script)

    def wait_for(self, expression):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (value := self.evaluate(expression)):
            assert time.monotonic() < deadline, expression
            time.sleep(0.1)
        return value

    def find(self, selector):
        return self.driver.find_element("css selector", selector)


class WebKit(Browser):
    def draw(self, element, points):
        """Drag through points, given as offsets from the element's centre."""
        from selenium.webdriver import ActionChains

        moves = ActionChains(self.driver, duration=20)
        moves.move_to_element_with_offset(element, *points[0]).click_and_hold()
        for point in points[1:]:
            moves.move_to_element_with_offset(element, *point)
        moves.release().perform()


class Firefox(Browser):
    def run(self, script):
        return self.driver.execute_script(script, sandbox=None)

    def draw(self, element, points):
        moves = self.driver.actions.sequence("pointer", "mouse")
        moves.pointer_move(*points[0], origin=element).pointer_down()
        for point in points[1:]:
            moves.pointer_move(*point, duration=20, origin=element)
        moves.pointer_up().perform()


@contextmanager
def _virtual_screen():
    command = "Xvfb", "-displayfd", "1", "-screen", "0", "1280x1000x24"
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit(folder):
    programs = sorted(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    driver_program = shutil.which("WebKitWebDriver")
    if not (programs and driver_program and shutil.which("Xvfb")):
        pytest.skip("WebKit needs Debian's webkit2gtk-driver and xvfb")
    from selenium import webdriver

    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(programs[-1])
    options.add_argument("--automation")
    with _virtual_screen() as display:
        service = webdriver.WebKitGTKService(
            driver_program, env=os.environ | {"DISPLAY": display}
        )
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            driver.set_window_size(500, 900)
            yield WebKit(driver, driver.get)


@contextmanager
def firefox(folder):
    program = shutil.which("firefox-esr")
    if not program:
        pytest.skip("Firefox needs Debian's firefox-esr")
    from marionette_driver.marionette import Marionette

    driver = Marionette(
        "127.0.0.1",
        port=0,
        bin=program,
        headless=True,
        gecko_log=str(folder / "gecko.log"),
        workspace=str(folder),
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=500, height=900)
        yield Firefox(driver, driver.navigate)
    finally:
        driver.cleanup()
