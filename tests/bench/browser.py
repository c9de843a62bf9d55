"""Timing in Chromium, by the page's own clock."""

from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.chromium import launch
from tests.support.streamlit_markup import CHART, IDLE, LOADING, STALE

PATIENCE_MS = 90_000

# A timer that is set in an animation frame runs once that frame has been painted.
_CLICK_TO_PAINT = """
(element, {selectors, text, patience}) => new Promise((resolve, reject) => {
  const shown = () => selectors.every((selector) => document.querySelector(selector))
    && (!text || document.body.textContent.includes(text));
  if (shown()) return reject(new Error("it was there before the click"));
  setTimeout(() => reject(new Error(`never saw ${selectors} ${text}`)), patience);
  const observer = new MutationObserver(() => {
    if (!shown()) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - started)));
  });
  observer.observe(document.body, {subtree: true, childList: true, characterData: true,
    attributes: true});
  const started = performance.now();
  element.click();
})
"""

# Complete: a new run has ended, nothing is stale or still loading, and every chart has its marks.
_CLICK_UNTIL_COMPLETE = f"""
(element, patience) => new Promise((resolve, reject) => {{
  const run = () => document.querySelector(".page-drawn")?.dataset.run;
  const before = run();
  const complete = () => run() && run() !== before && document.querySelector('{IDLE}')
    && !document.querySelector('{STALE}, {LOADING}, {CHART}:not(:has(.marks))');
  setTimeout(() => reject(new Error("the page was never complete")), patience);
  const observer = new MutationObserver(() => {{
    if (!complete()) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - started)));
  }});
  observer.observe(document.body, {{subtree: true, childList: true, attributes: true}});
  const started = performance.now();
  element.click();
}})
"""


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, launch(playwright) as browser:
        yield browser


def open_page(browser, address):
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(PATIENCE_MS)
    page.goto(address)
    return page


def settle(page):
    """Until the script has finished, and the page has had a moment to draw it."""
    page.locator(IDLE).wait_for()
    page.wait_for_timeout(300)


def click_to_paint(button, *selectors, text=""):
    """Seconds from the click until all of these have been painted."""
    wanted = {"selectors": selectors, "text": text, "patience": PATIENCE_MS}
    return button.evaluate(_CLICK_TO_PAINT, wanted) / 1000


def click_until_complete(page, button):
    settle(page)
    return button.evaluate(_CLICK_UNTIL_COMPLETE, PATIENCE_MS) / 1000
