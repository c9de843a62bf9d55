// The stage in a browser. The server draws all of it; this shows that, and sends back the orders
// that its buttons carry. It knows no game.

import { tick } from "../../room/device/clock.js";
import { connect } from "../../room/device/link.js";
import { listen } from "./presses.js";
import { reader } from "./reading.js";
import { fit, show } from "./showing.js";

const TOAST_MS = 7000;

/**
 * @typedef {object} Options
 * @property {string} edition
 * @property {number | null} session
 * @property {string} language
 * @property {boolean} own whether it has the window to itself
 * @property {(address: URL) => void} leave opens a tab of the dashboard
 * @property {(session: number | null) => void} onMilestone
 */
/** @typedef {{markup: string, now: number, language: string, session: number | null, table: number | null, milestone: unknown}} Drawing */
/** @typedef {(order: object, byHand?: boolean) => Promise<string | null>} Send resolves with any news */

/** @param {HTMLElement} root @param {Options} options @param {AbortSignal} signal closes it */
export function openStage(root, { edition, session, language, own, leave, onMilestone }, signal) {
  if (signal.aborted) return;
  root.innerHTML = '<div class="stage-view"></div><p class="stage-toast" role="alert"></p><p class="unseen" role="status"></p>';
  const [view, toast, announcer] = /** @type {HTMLElement[]} */ ([...root.children]);
  const address = new URLSearchParams(location.search);
  let table = Number(address.get("table")) || null;
  let slide = address.has("learn") ? "learn" : "";
  const morning = Number(address.get("morning")) || null;
  let milestone = "";
  let online = false;
  let toastTimer = 0;
  /** @type {((news: string | null) => void)[]} */
  const unanswered = [];

  /** @param {string} text @param {boolean} [lasting] */
  function tell(text, lasting = false) {
    toast.textContent = text;
    clearTimeout(toastTimer);
    if (!lasting) toastTimer = setTimeout(() => (toast.textContent = ""), TOAST_MS);
  }

  const reading = reader(root, tell, signal);

  /** @param {Drawing} drawing */
  function draw(drawing) {
    show(view, announcer, drawing.markup, drawing.now);
    for (const element of view.querySelectorAll("[data-script]")) attach(element, send, tell);
    reading.follow();
    ({ session, table } = drawing);
    slide = "";
    if (own) document.documentElement.lang = drawing.language;
    keepInAddress(session, table);
    const reached = JSON.stringify([session, drawing.milestone]);
    if (milestone && reached !== milestone) onMilestone(session);
    milestone = reached;
  }

  const post = connect(
    "/stage/socket",
    {
      greeting: () => [{ type: "enter", edition, session, table, language, own, slide, morning }],
      receive(message) {
        if (message.markup) draw(message);
        if (message.type === "answer") unanswered.shift()?.(message.message);
      },
      status(status) {
        if (online === (status === "online")) return;
        online = !online;
        tell(online ? "" : (view.querySelector("[data-offline]")?.getAttribute("data-offline") ?? ""), true);
        unanswered.splice(0).forEach((answer) => answer(null));
      },
    },
    signal,
  );

  /** @type {Send} */
  async function send(order, byHand = true) {
    if (!online) return "";
    post({ type: "press", order, by_hand: byHand });
    /** @type {string | null} */
    const news = await new Promise((answer) => unanswered.push(answer));
    if (online && (news || byHand)) tell(news ?? "");
    return news;
  }

  listen(root, send, leave, reading.toggle, signal);
  stayAwake(signal);
  const clock = setInterval(() => tick(view), 250);
  const resized = new ResizeObserver(() => fit(view, true));
  resized.observe(root);
  signal.addEventListener("abort", () => (clearInterval(clock), resized.disconnect(), root.replaceChildren()));
}

const attached = new WeakSet();

/**
 * Hand an element to the script that it names, once.
 * @param {Element} element @param {Send} send @param {(text: string) => void} tell
 */
async function attach(element, send, tell) {
  if (attached.has(element)) return;
  attached.add(element);
  const script = await import(`../../${element.getAttribute("data-script")}.js`);
  script.attach(element, send, tell);
}

/** So that a reload returns here. @param {number | null} session @param {number | null} table */
function keepInAddress(session, table) {
  const wanted = `?session=${session}${table ? `&table=${table}` : ""}`;
  if (session && location.search !== wanted) history.replaceState(history.state, "", wanted);
}

/** The browser drops the lock whenever the page is hidden. @param {AbortSignal} signal */
function stayAwake(signal) {
  async function lock() {
    const held = document.hidden ? undefined : await navigator.wakeLock?.request("screen").catch(() => undefined);
    if (signal.aborted) held?.release();
    else signal.addEventListener("abort", () => held?.release());
  }
  document.addEventListener("visibilitychange", lock, { signal });
  lock();
}
