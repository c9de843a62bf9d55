/** Pieces that every game's screens use. */

import { el } from "./dom.js";
import { t } from "./words.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * What to do now. Each screen has one: it is announced, read aloud and given a lost focus.
 * @param {string} text
 * @param {boolean} [mine] whether the table is waiting for this device
 */
export function now(text, mine = false) {
  return el(
    mine ? "div.now.mine" : "div.now",
    {},
    el("h1", { id: "now", tabindex: -1 }, text),
  );
}

/**
 * A button that is new on the screen ignores taps for a moment, so a double tap counts once.
 * @param {string} text
 * @param {string} key names the position that the button moves on from
 * @param {() => void} onclick
 * @param {"primary" | "plain" | "quiet"} [kind]
 */
export function button(text, key, onclick, kind = "primary") {
  return el(`button.button.${kind}`, { type: "button", "data-key": key, onclick }, text);
}

/** A screen with one thing to say. @param {string} text @param {...(Child | Child[])} rest */
export function notice(text, ...rest) {
  return el(
    "section.notice",
    { "data-key": `notice ${text}` },
    el("img", { src: "/room/art/emblem.svg", alt: "" }),
    now(text),
    ...rest,
  );
}

/**
 * Hides a tablet that is being passed round, until the right person has it.
 * @param {string} name
 * @param {() => void} uncover
 * @param {...(Child | Child[])} rest
 */
export function cover(name, uncover, ...rest) {
  return el(
    "section.cover",
    { "data-key": `cover ${name}` },
    now(t("room_device.pass_to", { name })),
    el("p", {}, t("room_device.look_away")),
    button(t("room_device.i_am", { name }), name, uncover),
    ...rest,
  );
}
