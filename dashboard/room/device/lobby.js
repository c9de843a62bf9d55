/** The screens of a device that has no seat. */

import { el } from "./dom.js";
import { button, notice, now } from "./parts.js";
import { t } from "./words.js";

/** @typedef {{player: number, name: string, members: string[], taken: boolean}} Seat */
/** @typedef {{number: number, name: string, tablet_taken: boolean, seats: Seat[]}} LobbyTable */
/** @typedef {{name: string, typed: boolean}} Declined the place that the host has said no to */
/** @typedef {{player: number, name: string}} Kept a guest's own seat, while they choose another */
/** @typedef {{type: "lobby", tables: LobbyTable[], guests: boolean, declined?: Declined, kept?: Kept}} Lobby */
/** @typedef {{type: "waiting", why: "locked" | "asking" | "away" | "removed", name?: string, declined?: Declined}} Waiting */
/** @typedef {(message: object) => void} Request */

/** @param {Lobby} lobby @param {Request} request */
export function drawLobby({ tables, guests, declined, kept }, request) {
  const typeAgain = guests && declined?.typed;
  const form = guests && drawNameForm("guest", request);
  const sayNo = typeAgain ? "room_device.declined_typed" : "room_device.declined";
  const stay = () => request({ type: "sit", place: { player: kept?.player } });
  return el(
    "section.lobby",
    { "data-key": "lobby" },
    now(declined ? t(sayNo, { name: declined.name }) : t("room_device.tap_your_name"), true),
    kept && button(t("room_device.kept", { name: kept.name }), "kept", stay),
    typeAgain && form,
    el("div.lobby-tables", {}, tables.map((table) => drawTable(table, tables.length > 1, request))),
    !typeAgain && form,
  );
}

/** @param {Waiting} waiting @param {Request} request */
export function drawWaiting({ why, name = "", declined }, request) {
  if (why === "locked") {
    const text = declined ? t("room_device.declined", { name: declined.name }) : t("room_device.waiting_locked");
    return notice(text, drawNameForm("expected", request));
  }
  const mayLeave = why === "asking" || why === "away";
  return notice(
    t(`room_device.waiting_${why}`, { name }),
    mayLeave && button(t("room_device.other_name"), why, () => request({ type: "stand" }), "plain"),
  );
}

/** @param {LobbyTable} table @param {boolean} numbered @param {Request} request */
function drawTable({ number, name, seats, tablet_taken: tabletTaken }, numbered, request) {
  /** @param {string} kind @param {object} place @param {string} name @param {string} note */
  const choice = (kind, place, name, note) =>
    el(
      `button.${kind}`,
      { "data-key": JSON.stringify(place), onclick: () => request({ type: "sit", place }) },
      el("b", {}, name),
      note && el("small", {}, note),
    );
  const taken = t("room_device.taken");
  const names = seats.map((seat) =>
    seat.taken
      ? choice("name.taken", { player: seat.player }, seat.name, taken)
      : choice("name", { player: seat.player }, seat.name, seat.members.join(", ")),
  );
  return el(
    "div.lobby-table",
    {},
    numbered && el("h2", {}, name),
    el("div.names", {}, names),
    choice("tablet", { table: number }, t("room_device.share"), tabletTaken ? taken : ""),
  );
}

/** @param {"guest" | "expected" | "rename"} purpose @param {Request} request @param {string} [value] */
export function drawNameForm(purpose, request, value) {
  const type = purpose === "rename" ? "rename" : "guest";
  const labels = { guest: "room_device.not_listed", expected: "room_device.expected", rename: "room_device.misspelt" };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const form = new FormData(/** @type {HTMLFormElement} */ (event.target));
    request({ type, name: form.get("name") });
  };
  return el(
    "form.guest",
    { onsubmit },
    el("label", { for: "name" }, t(labels[purpose])),
    el("input", { id: "name", name: "name", value, maxlength: 40, required: true, autocomplete: "off" }),
    el("button.button.primary", {}, t(type === "guest" ? "room_device.join" : "room_device.rename")),
  );
}
