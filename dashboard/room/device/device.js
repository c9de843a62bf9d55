/** The frame around any game on a device: its seat, its connection and what it has yet to say. */

import { tick } from "./clock.js";
import { byId, el, patch } from "./dom.js";
import { connect } from "./link.js";
import { drawLobby, drawNameForm, drawWaiting } from "./lobby.js";
import { randomId, recall, remember } from "./memory.js";
import { button, notice } from "./parts.js";
import { language, otherLanguages, speak, switchLanguage, t, voice } from "./words.js";

/**
 * @typedef {object} You
 * @property {number} game
 * @property {number | null} table its number, where there are several
 * @property {string | null} table_name
 * @property {string} name
 * @property {number[]} seats the players that this device acts for
 * @property {boolean} shared_tablet
 * @property {boolean} may_rename
 */
/**
 * What a game draws from. `kit` and `shared` come from its `Renderer`, and `private` from its rules.
 * @template Kit, Shared, Private
 * @typedef {object} TableScreen
 * @property {You} you
 * @property {Kit} kit
 * @property {Shared} shared
 * @property {Private} private
 * @property {(command: object, about?: string) => void} act sent until it is answered, and counted
 *   once; it replaces an unanswered command that is `about` the same
 * @property {any[]} unanswered the commands that are still on their way
 * @property {number | undefined} hostTime seconds on the host's computer's clock, once known
 * @property {() => void} redraw
 * @property {(text: string) => void} say speaks, if reading aloud is on
 */
/** @typedef {{id: string, type?: string, game?: number, command?: object, about?: string}} Request */

const TOAST_MS = 6000;
const RETRY_MS = 3000;
const TICK_MS = 250;
const UNANSWERED = `unanswered ${location.pathname}`;
const secret = remember("secret", recall("secret", randomId(16)));

/** @type {(table: TableScreen<any, any, any>) => HTMLElement} */
let drawGame;
/** @type {() => void} */
let coverUp;
/** @type {(message: object) => void} */
let send;
/** @type {import("./link.js").Status | undefined} */
let status;
/** @type {any} */
let screen;
/** @type {unknown} */
let kit;
/** Seconds by which the host's clock is ahead of this one. @type {number | undefined} */
let ahead;
let unanswered = recall(UNANSWERED, /** @type {Request[]} */ ([]));
let aloud = false;
let leaving = false;
let toastTimer = 0;
let retried = "";

/**
 * A game's script calls this.
 * @param {typeof drawGame} draw draws its screens
 * @param {typeof coverUp} cover forgets who had uncovered a shared tablet: once the game has been
 *   out of sight, anyone may be holding it
 */
export function start(draw, cover) {
  drawGame = draw;
  coverUp = cover;
  const { socket = "", edition } = document.body.dataset;
  send = connect(socket, {
    greeting(resend) {
      if (!resend) keep([]);
      const hello = { type: "hello", secret, language: language(), edition };
      return [hello, { type: "ping" }, ...unanswered.map(onTheWire)];
    },
    receive,
    status(latest) {
      if (status === latest) return;
      status = latest;
      if (status !== "online" || screen) redraw();
    },
  });
  window.speechSynthesis?.addEventListener?.("voiceschanged", redraw);
  document.addEventListener("visibilitychange", () => {
    coverUp();
    redraw();
  });
  history.scrollRestoration = "manual";
  setInterval(() => tick(document), TICK_MS);
  redraw();
}

/** @param {any} message */
function receive(message) {
  if (message.type === "pong") {
    const latest = message.now - Date.now() / 1000;
    if (ahead !== undefined && Math.abs(latest - ahead) < 1) return;
    ahead = latest;
    if (screen) redraw();
    return;
  }
  if (message.type === "kit") {
    kit = message.kit;
    return;
  }
  if (message.type === "answer") settle(message);
  else screen = message;
  if (screen?.type !== "table") leaving = false;
  redraw();
}

/** @param {{id: string, message: string, advice?: "retry" | "tell" | "drop"}} answer */
function settle({ id, message, advice }) {
  const retry = () => unanswered.filter((each) => each.id === id).map(onTheWire).forEach(send);
  if (advice === "retry") setTimeout(retry, RETRY_MS);
  else keep(unanswered.filter((each) => each.id !== id));
  // A retry says so once, or a class's devices would keep reading it aloud.
  if (advice === "tell" || (advice === "retry" && id !== retried)) toast(message);
  if (advice === "retry") retried = id;
}

/** @param {Request} kept */
const onTheWire = (kept) => ({ ...kept, about: undefined });

/** @param {Request[]} requests */
function keep(requests) {
  unanswered = requests;
  remember(UNANSWERED, requests.filter((each) => each.type === "act"));
}

/** @param {object} message @param {string} [about] */
function request(message, about) {
  const last = unanswered[unanswered.length - 1];
  if (last && JSON.stringify({ ...message, id: last.id, about }) === JSON.stringify(last)) return;
  const numbered = { ...message, id: randomId(8), about };
  keep([...unanswered.filter((each) => !about || each.about !== about), numbered].slice(-64));
  send(onTheWire(numbered));
  redraw();
}

/** @param {string} text */
function toast(text) {
  byId("toast").textContent = text;
  say(text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), TOAST_MS);
}

/** @param {string} text */
function say(text) {
  if (aloud) speak(text);
}

function redraw() {
  const focused = document.activeElement;
  const before = byId("screen").firstElementChild;
  patch(byId("bar"), drawBar());
  patch(byId("screen"), el("main", {}, drawScreen()));
  tick(document);
  setText("offline", status === "offline" ? t("room_device.offline") : "");
  if (setText("announcer", byId("now").textContent ?? "")) say(byId("announcer").textContent ?? "");
  if (!before?.isConnected) scrollTo(0, 0);
  if (!focused?.isConnected) byId("now").focus({ preventScroll: true });
}

/** Whether it changed: a screen reader repeats whatever is set. @param {string} id @param {string} text */
function setText(id, text) {
  const changed = byId(id).textContent !== text;
  if (changed) byId(id).textContent = text;
  return changed;
}

function drawScreen() {
  if (status === "closed" || screen?.type !== "table" || leaving) coverUp();
  if (status === "closed") {
    return notice(t("room_device.closed"), el("a", { href: "/join" }, t("room_device.other_code")));
  }
  if (!screen) return notice(t("room_device.connecting"));
  if (screen.type === "lobby") return drawLobby(screen, request);
  if (screen.type === "waiting") return drawWaiting(screen, request);
  if (leaving) return drawLeaving();
  const { game } = screen.you;
  return drawGame({
    ...screen,
    kit,
    act: (command, about) => request({ type: "act", game, command }, about),
    unanswered: unanswered.filter((each) => each.game === game).map((each) => each.command),
    hostTime: ahead === undefined ? undefined : Date.now() / 1000 + ahead,
    redraw,
    say,
  });
}

/** @param {boolean} asking */
function askToLeave(asking) {
  leaving = asking;
  redraw();
}

function drawLeaving() {
  const { name, may_rename: mayRename } = screen.you;
  /** @param {object} message */
  const leave = (message) => {
    leaving = false;
    request(message);
  };
  return notice(
    t("room_device.this_is", { name }),
    button(t("room_device.stay"), "stay", () => askToLeave(false)),
    button(t("room_device.other_name"), "leave", () => leave({ type: "stand" }), "plain"),
    mayRename && drawNameForm("rename", leave, name),
  );
}

function drawBar() {
  /** @type {You | undefined} */
  const you = status === "closed" ? undefined : screen?.you;
  /** @param {string} code */
  const switchTo = (code) => () => {
    switchLanguage(code);
    send({ type: "speak", language: language() });
    redraw();
  };
  const onAloud = () => {
    aloud = !aloud;
    speak(aloud ? (byId("now").textContent ?? "") : "");
    redraw();
  };
  return el(
    "header",
    {},
    you
      ? el(
          "button.who",
          { onclick: () => askToLeave(!leaving), "aria-expanded": String(leaving) },
          el("b", {}, you.name),
          you.table && !you.shared_tablet && el("small", {}, you.table_name),
        )
      : el("span.who", {}, el("img", { src: "/room/art/emblem.svg", alt: "" })),
    el("button.tool.aloud", {
      onclick: onAloud,
      hidden: !voice(),
      "aria-pressed": String(aloud),
      "aria-label": t("room_device.read_aloud"),
    }),
    otherLanguages().map(({ code, name }) =>
      el("button.tool", { "data-key": code, onclick: switchTo(code), lang: code }, name),
    ),
  );
}
