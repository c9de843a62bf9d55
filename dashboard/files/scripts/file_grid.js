// @ts-check
// The grid of sheet_upload.py: it reports a click, and keeps its place when it is drawn again.

/** @type {WeakMap<HTMLElement, string>} */
const drawn = new WeakMap();

/** @param {HTMLElement} parent @param {string} markup */
function draw(parent, markup) {
  const before = parent.querySelector(".file-grid-scroll");
  const position = { top: before?.scrollTop ?? 0, left: before?.scrollLeft ?? 0 };
  const focused = parent.querySelector(":focus")?.getAttribute("data-place");
  parent.innerHTML = markup; // from a template that escapes the cells
  const after = /** @type {HTMLElement} */ (parent.querySelector(".file-grid-scroll"));
  after.scrollTo(position);
  const buttons = [...parent.querySelectorAll("button")];
  buttons.find(({ dataset }) => dataset.place === focused)?.focus({ preventScroll: true });
  const doubt = parent.querySelector("td.doubt")?.getBoundingClientRect();
  const frame = after.getBoundingClientRect();
  if (doubt && !focused && (doubt.bottom > frame.bottom || doubt.top < frame.top)) {
    after.scrollBy(0, doubt.top - frame.top - frame.height / 2);
  }
}

/**
 * Streamlit calls this at every redraw.
 * @param {{
 *   parentElement: HTMLElement,
 *   data: {markup: string},
 *   setTriggerValue: (name: string, value: unknown) => void,
 * }} component
 */
export default function ({ parentElement, data, setTriggerValue }) {
  parentElement.classList.add("file-grid");
  if (drawn.get(parentElement) !== data.markup) draw(parentElement, data.markup);
  drawn.set(parentElement, data.markup);
  parentElement.onclick = ({ target }) => {
    const place = target instanceof HTMLElement && target.dataset.place;
    if (place) setTriggerValue("clicked", JSON.parse(place));
  };
}
