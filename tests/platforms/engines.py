"""Firefox and WebKitGTK, through Selenium."""

import os
import shutil
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.platforms.screen import virtual_screen, wait_for

os.environ |= {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true", "no_proxy": "*"}

_REDRAWN = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
)


class Window:
    def __init__(self, driver, save_screenshot):
        self.driver = driver
        self.save_screenshot = save_screenshot

    def script(self, source, *arguments):
        return self.driver.execute_script(source, *arguments)

    def find(self, selector, text=""):
        """Wait for an element that is shown and holds `text`."""
        search = """return [...document.querySelectorAll(arguments[0])].find((each) =>
            each.getClientRects().length && each.textContent.includes(arguments[1]))"""
        return wait_for(lambda: self.script(search, selector, text), f"{selector} with {text!r}")

    def click(self, selector, text=""):
        """Click once, as soon as the element takes clicks."""

        def clicked():
            with suppress(*_REDRAWN):
                self.find(selector, text).click()
                return True

        wait_for(clicked, f"a click on {selector}")

    def wait_for_pictures(self):
        loaded = "return [...document.images].every((each) => each.complete && each.naturalWidth)"
        wait_for(lambda: self.script(loaded), "the pictures")
        staging = """return document.getAnimations().some((each) =>
            each.playState === "running" && each.effect.getTiming().iterations !== Infinity)"""
        wait_for(lambda: not self.script(staging), "the end of the reveal")

    def spills_sideways(self):
        return self.script("return document.documentElement.scrollWidth > innerWidth")

    def cut_labels(self):
        """List the buttons whose words end in an ellipsis. A hundredth of a pixel is enough."""
        return self.script("""return [...document.querySelectorAll("button *")].filter((each) => {
            const words = document.createRange();
            words.selectNodeContents(each);
            const over = words.getBoundingClientRect().width - each.getBoundingClientRect().width;
            return getComputedStyle(each).textOverflow === "ellipsis" && over > 0.01;
        }).map((each) => each.textContent)""")

    def covered_words(self):
        """List the words that begin on a picture. A face bears its number, which is no word."""
        return self.script("""const pictures = [...document.images].map(
            (each) => each.getBoundingClientRect());
        const texts = [...document.querySelectorAll("body *")].flatMap((each) =>
            [...each.childNodes].filter((node) => /\\p{L}/u.test(node.data ?? "")));
        return texts.filter((text) => {
            const range = document.createRange();
            range.selectNode(text);
            const line = range.getClientRects()[0];
            const [x, y] = line?.width ? [line.left + 4, line.top + line.height / 2] : [];
            return pictures.some((p) => p.left < x && x < p.right && p.top < y && y < p.bottom);
        }).map((text) => text.data)""")


@contextmanager
def firefox(folder, width, height):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)  # so that it reaches no other host
    service = webdriver.FirefoxService(shutil.which("geckodriver"), env=_at_home_in(folder))
    with webdriver.Firefox(options, service) as driver:
        driver.set_window_size(width, height)
        yield Window(driver, driver.save_screenshot)


@contextmanager
def webkit(folder, width, height):
    options = webdriver.WebKitGTKOptions()
    [options.binary_location] = map(str, Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"))
    options.add_argument("--automation")
    with ExitStack() as stack:
        screen = stack.enter_context(virtual_screen(folder))
        env = _at_home_in(folder) | {
            "DISPLAY": screen.display,
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card
        }
        service = WebKitService(shutil.which("WebKitWebDriver"), env=env)
        driver = stack.enter_context(webdriver.WebKitGTK(options=options, service=service))
        driver.set_window_rect(0, 0, width, height)

        def save_screenshot(path):  # WebDriver's own hangs
            painted = "requestAnimationFrame(() => setTimeout(arguments[0], 300))"
            driver.execute_async_script(painted)
            screen.picture().crop((0, 0, width, height)).save(path)

        yield Window(driver, save_screenshot)


def _at_home_in(folder):
    return os.environ | {"HOME": str(folder)}
