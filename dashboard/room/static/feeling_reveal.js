/** The reveal, and the end of the game. */

import { drawn, el } from "./dom.js";
import { drawProgress, drawRingOf, drawTotal } from "./feeling_parts.js";
import { button, notice, now } from "./parts.js";
import { t } from "./words.js";

/** @typedef {import("./feeling_types.js").TableScreen} TableScreen */

/** @param {TableScreen} table */
export function drawReveal(table) {
  const { shared, you, kit } = table;
  const { protagonist } = shared.roles;
  const felt = shared.scores.find((score) => score.player === protagonist)?.mood;
  if (felt == null) return notice(shared.say, drawNext(table));
  const own = you.shared_tablet ? -1 : shared.scores.findIndex((each) => each.player === you.seats[0]);
  const late = !you.shared_tablet && !shared.players.includes(you.seats[0]);
  const name = shared.names[protagonist];
  return el(
    "section.play.revealing",
    { "data-key": `reveal ${you.game} ${shared.deal}` },
    drawProgress(table),
    el(
      "div.result",
      {},
      now(t("room_feeling.chose", { name, mood: kit.moods[felt].word })),
      drawRing(table, shared.scores[own]?.mood),
    ),
    el(
      "div.task",
      {},
      own >= 0 && drawOwnResult(table, own),
      late && el("p.own", {}, t("room_feeling.next_turn_yours")),
      el("p.talk", {}, shared.say, " ", you.seats[0] !== protagonist && shared.ask),
      drawNext(table),
      drawScores(table),
      drawTotal(table),
    ),
  );
}

/** @param {TableScreen} table */
export function drawEnd({ shared, you }) {
  const rows = shared.standings.map(({ player, points, rank, gone }) =>
    el(
      player === you.seats[0] && !you.shared_tablet ? "li.me" : "li",
      {},
      el("span.rank", {}, gone ? "–" : rank),
      el("b", {}, shared.names[player], gone && el("small", {}, t("room_feeling.gone"))),
      el("span.points", {}, points),
    ),
  );
  return notice(
    shared.say,
    rows.length > 0 && el("ol.scores", {}, rows),
    shared.debrief && [el("h2", {}, t("room_feeling.debrief")), drawn(shared.debrief)],
  );
}

/** The ring, with a count beside each mood that was guessed. @param {TableScreen} table @param {number | null} own */
function drawRing({ shared }, own) {
  const ring = drawRingOf(shared.ring);
  const guesses = shared.scores.filter((score) => score.player !== shared.roles.protagonist);
  /** @param {string} percent */
  const inwards = (percent) => `${50 + (parseFloat(percent) - 50) * 0.52}%`;
  /** @type {NodeListOf<HTMLElement>} */
  const places = ring.querySelectorAll(".dial-mood");
  places.forEach((place, mood) => {
    const count = guesses.filter((score) => score.mood === mood).length;
    place.classList.toggle("own-mood", mood === own);
    const cell = place.style.getPropertyValue("--place");
    const style = `left:${inwards(place.style.left)};top:${inwards(place.style.top)};--place:${cell}`;
    if (count) place.after(el("span.dial-guess", { style }, `×${count}`));
  });
  return ring;
}

/** @param {TableScreen} table @param {number} index */
function drawOwnResult({ shared }, index) {
  const { points, mood } = shared.scores[index];
  const scored = shared.scoring !== "none" && mood !== null;
  return el("p.own", {}, scored && el("b", {}, `+${points}`), el("span", {}, shared.reasons[index]));
}

/** A list by name. Nameless guesses are on the ring already. @param {TableScreen} table */
function drawScores({ shared, kit }) {
  const rows = shared.scores.map(({ player, mood, points }) => {
    if (player === null) return null;
    const total = shared.standings.find((each) => each.player === player)?.points;
    return el(
      player === shared.roles.protagonist ? "li.me" : "li",
      {},
      mood === null ? el("span.rank") : el("img", { src: kit.moods[mood].face, alt: "" }),
      el("b", {}, shared.names[player], el("small", {}, mood === null ? "–" : kit.moods[mood].word)),
      total !== undefined && [el("span.gain", {}, `+${points}`), el("span.points", {}, total)],
    );
  });
  return rows.every(Boolean) && el("ul.scores", {}, rows);
}

/** Whoever is next can move on too, in case the protagonist has no device. @param {TableScreen} table */
function drawNext({ shared, you, act }) {
  const { deal, next_protagonist: next } = shared;
  const mine = you.seats.includes(shared.waiting_for[0]);
  if (!mine && !(next !== null && you.seats.includes(next))) return null;
  const text = t(next === null ? "room_feeling.finish" : "room_feeling.next");
  const command = { type: "NextTurn", deal, finish: next === null };
  return button(text, "next", () => act(command), mine ? "primary" : "plain");
}
