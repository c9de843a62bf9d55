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
    && !document.querySelector('{STALE}, {LOADING}, {CHART}:not(:has(.marks))')
    && !document.querySelector('.st-key-stage:not(:has(.stage-frame))');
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

# Painted: the order is answered, and so durable, and every picture of the new screen is there.
_PRESS_TO_PAINT = """
async (element) => {
  const stage = element.closest(".stage"), before = stage.innerHTML;
  const answered = new Promise((resolve) => new MutationObserver((_, observer) => {
    if (!stage.hasAttribute("aria-busy")) resolve(observer.disconnect());
  }).observe(stage, {attributeFilter: ["aria-busy"]}));
  const started = performance.now();
  element.click();
  await answered;
  const loading = [...stage.querySelectorAll("img")].filter((picture) => !picture.complete);
  await Promise.all(loading.map((picture) => new Promise((loaded) => (picture.onload = loaded))));
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  const took = performance.now() - started;
  if (stage.innerHTML === before) throw new Error("the press changed nothing");
  return took;
}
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
    page.wait_for_timeout(150)


def click_to_paint(button, *selectors, text=""):
    """Seconds from the click until all of these have been painted."""
    wanted = {"selectors": selectors, "text": text, "patience": PATIENCE_MS}
    return button.evaluate(_CLICK_TO_PAINT, wanted) / 1000


def press_to_paint(page, button):
    page.evaluate("() => document.getAnimations().forEach((each) => each.finish())")
    page.wait_for_timeout(150)
    return button.evaluate(_PRESS_TO_PAINT) / 1000


def click_until_complete(page, button):
    settle(page)
    return button.evaluate(_CLICK_UNTIL_COMPLETE, PATIENCE_MS) / 1000
