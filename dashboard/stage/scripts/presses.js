// Turning keys, clicks and forms into orders. Each waits for the answer to the one before, and is
// then read from the screen as it stands, so that quick typing fills one dial after another.

import { share } from "../../share/scripts/sharing.js";
import { skipStaging, takeFocus } from "./showing.js";

const SECOND_DIGIT_MS = 900;
const DOUBLE_TAP_MS = 350;
const TYPING_PAUSE_MS = 1500;

/** A clicker sends the first two kinds, and B or a full stop. @type {Record<string, string>} */
const KEYS = { " ": "on", ArrowRight: "on", PageDown: "on", ArrowLeft: "back", PageUp: "back", ".": "blank", Escape: "escape" };
/** @type {Record<string, string>} */
const LETTERS = { b: "blank", f: "full screen", r: "read", t: "tools" };

/**
 * @param {HTMLElement} root @param {import("./stage.js").Send} send
 * @param {(address: URL) => void} leave @param {() => void} readAloud @param {AbortSignal} signal
 */
export function listen(root, send, leave, readAloud, signal) {
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();
  let typed = "";
  let digitTimer = 0;
  /** @type {object | null} */
  let unsaved = null;
  let saveTimer = 0;
  let lastTap = { x: 0, y: 0, at: -Infinity };

  /** @param {() => unknown} job */
  function inTurn(job) {
    const mine = (queue = queue.then(save).then(job).catch(reportError));
    root.setAttribute("aria-busy", "true");
    mine.then(() => mine === queue && root.removeAttribute("aria-busy"));
  }
  async function save() {
    const order = unsaved;
    unsaved = null;
    if (order) await send(order);
  }
  /** @param {string} selector */
  const find = (selector) => /** @type {HTMLElement | null} */ (root.querySelector(selector));

  /** @param {HTMLElement | null} control @param {string | undefined} [order] */
  async function press(control, order = control?.dataset.do) {
    if (!control?.isConnected) return;
    if (control instanceof HTMLAnchorElement) return leave(new URL(control.href));
    // A clicker that bounces must not answer a question that is still coming up.
    if (control.matches(".primary") && control.closest(".stage-question")?.getAnimations().length) return;
    if (control.id === "stage-on" && skipStaging(root)) return;
    if (order) await sendFrom(control, JSON.parse(order));
  }

  /** The drawer closes after an order whose result the class is to see. @param {Element} control @param {object} order */
  async function sendFrom(control, order) {
    const closes = control.closest("[data-closes]") !== null;
    if ((await send(order)) === null && closes) await press(find("#stage-close"));
  }

  /** @param {string} key */
  function pressKey(key) {
    if (key !== "tools" && find(".stage-blank")) return press(find(".stage-blank"));
    return press(find(`[data-key~="${key}"]`));
  }

  function takeNumber() {
    const control = typed ? find(`.stage-screen [data-number="${Number(typed)}"]`) : null;
    typed = "";
    clearTimeout(digitTimer);
    return press(control, control?.dataset.typed ?? control?.dataset.do);
  }

  /** Where a number can have two digits, every first digit waits, so its time tells nothing. @param {string} digit */
  async function typeDigit(digit) {
    const largest = () => Math.max(...[...root.querySelectorAll("[data-number]")].map((each) => Number(each.getAttribute("data-number"))));
    if (find(".stage-blank")) return;
    if (Number(typed + digit) > largest()) await takeNumber();
    typed += digit;
    if (largest() < 10 || typed.length > 1) await takeNumber();
    else digitTimer = setTimeout(() => inTurn(takeNumber), SECOND_DIGIT_MS);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const target = /** @type {Element} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    // By its place too, as a Korean keyboard puts other letters there.
    const letter = /^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "");
    const key = KEYS[event.key] ?? LETTERS[letter.toLowerCase()];
    const inBox = root.matches(".boxed:not(:fullscreen)") && !root.contains(target) && target !== document.body;
    const inField = target.closest("input, textarea, select") !== null;
    const isOwnKey = event.key === " " && target.closest("button, summary") !== null;
    if (isOwnKey || ((inField || inBox) && !/^(Page(Up|Down)|Escape)$/.test(event.key))) return;
    const isDigit = /^\d$/.test(event.key);
    const endsNumber = event.key === "Enter" && !target.closest("a, button, summary");
    if (!key && !isDigit && !endsNumber) return;
    event.preventDefault();
    if (event.repeat) return;
    if (key === "full screen") toggleFullScreen(root);
    else if (key === "read") inTurn(readAloud);
    else if (isDigit) inTurn(() => typeDigit(event.key));
    else inTurn(() => (typed || !key ? takeNumber() : pressKey(key)));
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    const control = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest("button, a"));
    if (!control) return;
    if (control.matches("[data-full-screen]")) return toggleFullScreen(root);
    if (control.matches("[data-read-aloud]")) return inTurn(() => press(find("#stage-close")).then(readAloud));
    if (control.closest(".shared-result")) return void share(control);
    if (control.matches("[data-window]")) {
      event.preventDefault();
      return void window.open(control.getAttribute("href") ?? "", "stage", "popup,width=1024,height=576");
    }
    if (!control.matches("[data-do], [data-tab]")) return;
    event.preventDefault();
    const { x, y, timeStamp: at } = event;
    const isQuick = at - lastTap.at < DOUBLE_TAP_MS && Math.hypot(x - lastTap.x, y - lastTap.y) < 12;
    const isSecond = isQuick && (event.detail > 1 || /** @type {PointerEvent} */ (event).pointerType === "touch");
    lastTap = { x, y, at };
    // Neither the focus nor the pointer may stay on a feeling. Space must go on, not press again.
    const isFeeling = control.matches(".dial-mood, .pass");
    if (isFeeling || (event.detail > 0 && !control.closest(".stage-drawer"))) find(".stage-frame")?.focus();
    else if (event.detail > 0) takeFocus(root);
    root.classList.toggle("pointer-away", isFeeling);
    if (isSecond) return;
    inTurn(takeNumber);
    inTurn(() => press(control));
  }

  /** @param {SubmitEvent} event */
  function onSubmit(event) {
    const form = /** @type {HTMLFormElement} */ (event.target);
    event.preventDefault();
    inTurn(async () => {
      if (!form.isConnected || !form.checkValidity()) return;
      const order = orderOf(form);
      if (form.matches("[data-once]")) form.reset(); // or a double click would send it twice
      await sendFrom(form, order);
    });
  }

  /** A note is saved at a pause or before the next press, also if its field is gone by then. @param {Event} event */
  function onInput({ target }) {
    const { form } = /** @type {HTMLInputElement} */ (target);
    if (!form?.matches("[data-saves]")) return;
    unsaved = orderOf(form);
    clearTimeout(saveTimer);
    saveTimer = setTimeout(() => inTurn(save), TYPING_PAUSE_MS);
  }

  /** @param {PointerEvent} event */
  function onMove({ movementX, movementY }) {
    if (movementX || movementY) root.classList.remove("pointer-away");
  }

  document.addEventListener("keydown", onKey, { signal });
  root.addEventListener("click", onClick, { signal });
  root.addEventListener("submit", onSubmit, { signal });
  root.addEventListener("input", onInput, { signal });
  root.addEventListener("pointermove", onMove, { signal });
}

/** @param {HTMLFormElement} form */
function orderOf(form) {
  return { ...JSON.parse(form.dataset.order ?? ""), ...Object.fromEntries(new FormData(form)) };
}

/** @param {HTMLElement} root */
function toggleFullScreen(root) {
  if (document.fullscreenElement) document.exitFullscreen();
  else root.requestFullscreen?.().catch(() => {});
}
