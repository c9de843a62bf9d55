/** Cards, hands and totals, as a device draws them. */

import { el } from "../../room/device/dom.js";
import { t } from "../../room/device/words.js";

/** @typedef {import("./types.js").Card} Card */
/** @typedef {import("./types.js").Hand} Hand */
/** @typedef {import("./types.js").TableScreen} TableScreen */
/** @typedef {import("./types.js").Tap} Tap */

/** @param {TableScreen} table @param {Card} card */
export const cardName = ({ kit }, card) => kit[card ?? "back"].name;

/**
 * A button while it can be tapped, and otherwise a picture.
 * @param {TableScreen} table
 * @param {Card} card
 * @param {{label: string, tap?: Tap, mark?: string, letter?: string, was?: Card}} details
 */
export function drawCard(table, card, { label, tap, mark = "", letter, was }) {
  /** @param {Card} shown */
  const picture = (shown) => ({ src: table.kit[shown ?? "back"].picture, alt: "" });
  const role = tap
    ? { type: "button", onclick: tap.onclick, "aria-pressed": tap.pressed?.toString() }
    : { role: "img" };
  return el(
    `${tap ? "button" : "span"}.place.${mark}`,
    { ...role, "aria-label": `${label}: ${cardName(table, card)}`, "data-key": String(card) },
    el("img", picture(card)),
    was && el("span.was", {}, el("img", picture(was))),
    card === null && letter && el("i", {}, letter),
    typeof card === "string" && el("em", {}, cardName(table, card)),
  );
}

/** @param {TableScreen} table @param {Hand} hand @param {(place: number) => Tap | undefined} [tapAt] */
export function drawHand(table, { player, cards, replaced, points, won }, tapAt) {
  const { shared } = table;
  const name = shared.names[player];
  const row = cards.map((card, place) =>
    drawCard(table, card, {
      label: t("room_ratatat.place", { name, letter: "ABCD"[place] }),
      tap: tapAt?.(place),
      mark: shared.marks[player][place],
      letter: "ABCD"[place],
      was: replaced[place],
    }),
  );
  const active = won || (shared.stage === "playing" && shared.waiting_for.includes(player));
  return el(
    active ? "div.hand.active" : "div.hand",
    {},
    el(
      "p.owner",
      {},
      el("b", {}, name),
      player === shared.table?.knocker && el("span.knocked", {}, t("room_ratatat.knocked")),
      points !== null && el("span.points", {}, won && "★ ", points),
      shared.deeds[player] && el("small", {}, shared.deeds[player]),
    ),
    el("div.row", {}, row),
  );
}

/** @param {TableScreen} table */
export function drawTotals({ shared }) {
  const rows = [...shared.standings]
    .sort((one, other) => one.rank - other.rank)
    .map(({ player, rank, total, status }) => {
      const note = status !== "in" && el("small", {}, " ", t(`room_ratatat.status_${status}`));
      const name = el("b", {}, shared.names[player], note);
      return el("li", {}, el("span", {}, rank), name, el("span", {}, total));
    });
  return el("div.totals", {}, el("h2", {}, t("room_ratatat.totals")), el("ol", {}, rows));
}
