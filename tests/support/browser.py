"""A real Chromium, for the exported web page. It opens only local files."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

needs_chromium = pytest.mark.skipif(
    not (shutil.which("chromium") and shutil.which("chromedriver")),
    reason="needs Debian's chromium and chromium-driver",
)

# What a reader sees of the step on show.
_READ_STEP = """
const texts = (selector) =>
  Array.from(document.querySelectorAll(selector))
    .filter((element) => !element.closest(".off, [hidden]"))
    .map((element) => element.textContent);
const readStep = () => ({
  address: location.hash,
  heading: texts("#panel h3").join(""),
  working: texts("#panel li"),
  text: texts("#panel p").join("\\n"),
  line: texts("#listing [aria-current]").map((line) => line.trim())[0] ?? null,
  isQuestion: texts("#panel .question").length === 1,
  labels: texts("#stage text"),
  crosses: texts("#stage .cut").length,
  words: texts("#words p"),
  answer: texts("#answer pre, #answer p"),
});
"""
_READ_EVERY_STEP = """
const next = document.getElementById("next");
const steps = [readStep()];
while (next.getAttribute("aria-disabled") !== "true") {
  next.click();
  steps.push(readStep());
}
return steps;
"""


class Browser:
    """One headless window."""

    def __init__(self, home):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        options.add_argument("--headless=new")
        options.add_argument("--no-sandbox")  # CI runs as root
        options.add_argument("--disable-dev-shm-usage")
        options.add_argument("--disable-ipc-flooding-protection")  # tests step faster than people
        options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")
        service = Service(shutil.which("chromedriver"), env={**os.environ, "HOME": str(home)})
        self.driver = webdriver.Chrome(options=options, service=service)
        self.driver.set_script_timeout(110)  # seconds, for a page of many steps

    def open(self, path, fragment="", size=(1280, 720), scheme="light", has_scripts=True):
        width, height = size
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 900}
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.command("Emulation.setDeviceMetricsOverride", **metrics)
        self.command("Emulation.setEmulatedMedia", features=features)
        self.command("Emulation.setScriptExecutionDisabled", value=not has_scripts)
        self.driver.get("about:blank")
        self.driver.get(path.absolute().as_uri() + fragment)
        return self

    def command(self, name, **parameters):
        """Send a command of the DevTools protocol, and return its result."""
        return self.driver.execute_cdp_cmd(name, parameters)

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression};")

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def press(self, *keys):
        webdriver.ActionChains(self.driver, duration=0).send_keys(*keys).perform()
        return self

    def step(self):
        return self.driver.execute_script(f"{_READ_STEP} return readStep();")

    def every_step(self):
        """Click Next until the end, and return what was shown before each click and at last."""
        return self.driver.execute_script(_READ_STEP + _READ_EVERY_STEP)

    def complaints(self):
        """Return the errors and the blocked requests since this was last called."""
        return [entry["message"] for entry in self.driver.get_log("browser")]
