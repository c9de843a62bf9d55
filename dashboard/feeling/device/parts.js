/** Pieces that several of Catch My Feeling's screens show. */

import { drawn, el } from "../../room/device/dom.js";
import { t } from "../../room/device/words.js";

/** @typedef {import("./types.js").TableScreen} TableScreen */

/** @param {TableScreen} table */
export function drawProgress({ shared, kit }) {
  const dots = shared.steps.map((step) => el(step <= shared.step ? "i.reached" : "i"));
  const words = `${shared.turn_name} · ${kit.steps[shared.step - 1]}`;
  return el("p.progress", {}, el("span", {}, words), el("span.dots", {}, dots));
}

/** A physical card lies on the table, so the emblem stands in. @param {TableScreen} table */
export function drawCard({ shared: { card } }) {
  return el(
    card ? "figure.card" : "figure.card.physical",
    {},
    el("img", { src: card?.picture ?? "/room/art/emblem.svg", alt: card?.alt ?? "" }),
    card && el("figcaption", {}, card.title),
  );
}

/** @param {TableScreen} table */
export function drawTotal({ shared, you }) {
  if (shared.shared_points !== null) {
    return el("p.total", {}, t("room_feeling.together", { points: shared.shared_points }));
  }
  const own = shared.standings.find((each) => each.player === you.seats[0]);
  return own && !you.shared_tablet && el("p.total", {}, t("room_feeling.total", { points: own.points }));
}

/**
 * A dial from the server. On a phone, one of many moods is a frame three wide, so that its words
 * fit: the style sheet decides when, and each mood is told its cell, clockwise from the top.
 * @param {string} markup
 */
export function drawRingOf(markup) {
  const ring = drawn(markup);
  const moods = /** @type {NodeListOf<HTMLElement>} */ (ring.querySelectorAll(".dial-mood"));
  const rows = Math.floor((moods.length - 1) / 2);
  ring.classList.toggle("many", moods.length > 8);
  ring.style.setProperty("--rows", String(rows));
  moods.forEach((mood, at) => {
    const fromEnd = moods.length - at;
    const cell = at === 0 ? [1, 2] : at <= rows ? [at, 3] : fromEnd <= rows ? [fromEnd, 1] : [rows, 2];
    mood.style.setProperty("--place", cell.join("/"));
  });
  return ring;
}
