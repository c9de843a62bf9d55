// Changing the page to match a drawing: what stays keeps its focus and its half-typed text.

import { tick } from "../../room/device/clock.js";
import { Idiomorph } from "../../room/device/idiomorph.js";
import { playSound } from "./sounds.js";

const SCALE = "--scale-of-text";
// Of a `.fit` box's text. At 1 it is the smallest that the back row can read.
const SCALES = [1.35, 1.22, 1.1, 1, 0.96, 0.92, 0.87, 0.8, 0.73, 0.66, 0.58, 0.5, 0.4];

/** The scale at which a box of the same kind and about as many letters fitted. Each try costs a layout. */
const fitted = new Map();
/** Screens that have been shown. Going back to one does not play it again. */
const seen = new Set();
/** A picture that no element shows any more would be parsed again when it comes back. */
const pictures = new Map();

const MORPHING = {
  morphStyle: "innerHTML",
  callbacks: {
    /** @param {Node} node @param {Node} wanted */
    beforeNodeMorphed: (node, wanted) => !node.isEqualNode(wanted) && !(node instanceof Element && node.hasAttribute("data-script")),
    /** @param {string} name @param {Element} element */
    beforeAttributeUpdated: (name, element) =>
      !(["open", "selected"].includes(name) || (name === "value" && element.matches("input")) || (name === "style" && element.matches(".fit"))),
  },
};

/** @param {HTMLElement} view @param {HTMLElement} announcer @param {string} markup @param {number} now the server's */
export function show(view, announcer, markup, now) {
  const [before, focused] = [view.querySelector(".stage-screen"), document.activeElement];
  const hadFocus = view.contains(focused) || focused === document.body;
  const wanted = [...view.querySelectorAll("[data-focus]")];
  Idiomorph.morph(view, markup, MORPHING);
  const screen = /** @type {HTMLElement} */ (view.querySelector(".stage-screen"));
  for (const clock of view.querySelectorAll("time")) {
    clock.dataset.left = String(Number(clock.dataset.ends) - Number(clock.dataset.paused ?? now));
  }
  tick(view);
  fit(view, false);
  if (screen !== before) begin(view, screen, before === null);
  const heading = screen.querySelector("h1")?.textContent ?? "";
  if (announcer.textContent !== heading) announcer.textContent = heading;
  const fresh = [...view.querySelectorAll("[data-focus]")].filter((each) => !wanted.includes(each)).pop();
  if (fresh instanceof HTMLElement) fresh.focus();
  else if (hadFocus && !view.contains(document.activeElement)) takeFocus(view);
}

/**
 * Put the focus where it shows nothing, and from where Tab goes on. Not on the screen: removing
 * what has the focus makes a browser lay out the old screen and the new one together.
 * @param {HTMLElement} view
 */
export function takeFocus(view) {
  const places = view.querySelectorAll(".stage-frame, .stage-drawer");
  /** @type {HTMLElement} */ (places[places.length - 1])?.focus({ preventScroll: true });
}

/** Bring a reveal to its end, and return whether it had far to go. @param {Element} view */
export function skipStaging(view) {
  const running = view.querySelector(".staged")?.getAnimations({ subtree: true }) ?? [];
  const hidden = running.some((each) => each instanceof CSSAnimation && each.animationName === "unshown" && each.playState === "running");
  running.forEach((each) => each.finish());
  return hidden;
}

/** @param {HTMLElement} view @param {HTMLElement} screen @param {boolean} isFirst */
function begin(view, screen, isFirst) {
  const { sound } = /** @type {HTMLElement} */ (view.firstElementChild).dataset;
  if (seen.has(screen.id)) skipStaging(view);
  else if (sound && !isFirst) playSound(sound, screen.querySelectorAll(".dial-guess, .dial-badge").length);
  if (screen.querySelector(".staged")) seen.add(screen.id);
  else if (screen.querySelector("button.dial-mood")) seen.clear(); // an undone reveal plays again
  for (const { src } of screen.querySelectorAll("img")) {
    if (src.includes("/room/art/") && !pictures.has(src)) pictures.set(src, Object.assign(new Image(), { src }));
  }
}

/**
 * Give each `.fit` box the largest text of which all shows. Unless `afresh`, text never grows
 * within a screen, so that names stay where they are while they are tapped.
 * @param {HTMLElement} view @param {boolean} afresh
 */
export function fit(view, afresh) {
  if (afresh) fitted.clear();
  for (const box of /** @type {NodeListOf<HTMLElement>} */ (view.querySelectorAll(".fit"))) {
    const words = Math.round(Math.log2((box.textContent ?? "").split(/\s+/).join("").length) * 4);
    const kind = `${box.parentElement?.className} ${box.className} ${words}`;
    const own = afresh ? 0 : Number(box.style.getPropertyValue(SCALE));
    const from = own || (fitted.get(kind) ?? Infinity);
    const scale = SCALES.find((each) => each <= from && fitsAt(box, each)) ?? 0;
    if (!own && scale >= 1) fitted.set(kind, scale);
  }
}

/** @param {HTMLElement} box @param {number} scale */
function fitsAt(box, scale) {
  box.style.setProperty(SCALE, String(scale));
  return box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1;
}
