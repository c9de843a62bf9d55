/** Pieces that several of Catch My Feeling's screens show. */

import { el } from "./dom.js";
import { t } from "./words.js";

/** @typedef {import("./feeling_types.js").TableScreen} TableScreen */

/** @param {TableScreen} table */
export function drawProgress({ shared, kit }) {
  const dots = kit.steps.map((_, index) => el(index < shared.step ? "i.reached" : "i"));
  const words = `${t("room_feeling.turn", { number: shared.turn })} · ${kit.steps[shared.step - 1]}`;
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
