/** The reveal, and the end of the game. */

import { drawn, el } from "../../room/device/dom.js";
import { drawProgress, drawRingOf, drawTotal } from "./parts.js";
import { button, notice, now } from "../../room/device/parts.js";
import { t } from "../../room/device/words.js";

/** @typedef {import("./types.js").TableScreen} TableScreen */

/** @param {TableScreen} table */
export function drawReveal(table) {
  const { shared, you, kit } = table;
  const { protagonist } = shared.roles;
  const felt = shared.scores.find((score) => score.player === protagonist)?.mood;
  if (felt == null) return notice(shared.say, drawOnward(table));
  const own = you.shared_tablet ? -1 : shared.scores.findIndex((each) => each.player === you.seats[0]);
  const late = !you.shared_tablet && !shared.players.includes(you.seats[0]);
  const chose = t("room_feeling.chose", { name: shared.names[protagonist], mood: kit.moods[felt].word });
  if (shared.page !== "guesses") return drawQuestion(table, chose, kit.moods[felt].face);
  return el(
    "section.play.revealing",
    { "data-key": `reveal ${you.game} ${shared.deal}` },
    drawProgress(table),
    el(
      "div.result",
      {},
      now(chose),
      drawRing(table, shared.scores[own]?.mood),
    ),
    el(
      "div.task",
      {},
      own >= 0 && drawOwnResult(table, own),
      late && el("p.own", {}, t("room_feeling.next_turn_yours")),
      el("p.talk", {}, shared.say),
      drawOnward(table, ["question"]),
      drawScores(table),
      drawTotal(table),
    ),
  );
}

/** @param {TableScreen} table @param {string} chose @param {string} face */
function drawQuestion(table, chose, face) {
  const { shared } = table;
  return el(
    "section.question",
    { "data-key": `${shared.page} ${shared.deal}` },
    el("p.chose", {}, el("img", { src: face, alt: "" }), chose),
    now(shared.question),
    shared.ideas.map(([heading, lines]) => el("p.award", {}, el("b", {}, heading), lines.join(" "))),
    el("p", {}, shared.ask),
    drawOnward(table, shared.classroom && !shared.ideas.length ? ["guesses", "help"] : ["guesses"]),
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
  const awards = you.seats
    .filter((seat) => seat in shared.awards)
    .map((seat) => {
      const [title, reason] = shared.awards[seat];
      return el("p.award", {}, el("b", {}, `★ ${shared.names[seat]}: ${title}`), reason);
    });
  return notice(
    shared.say,
    awards,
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
    const style = `left:${inwards(place.style.left)};top:${inwards(place.style.top)};--place:${cell};--count:${Math.sqrt(count)}`;
    if (count) place.after(el("span.dial-guess", { style }, count));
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

/**
 * The buttons to the reveal's other pages and to the next turn. Whoever is next has them too, in
 * case the protagonist has no device.
 * @param {TableScreen} table @param {string[]} pages
 */
function drawOnward({ shared, you, act }, pages = []) {
  const { deal, next_protagonist: next } = shared;
  const mine = you.seats.includes(shared.waiting_for[0]);
  if (!mine && !(next !== null && you.seats.includes(next))) return null;
  /** @param {boolean} leads */
  const kind = (leads) => (mine && leads ? "primary" : "plain");
  /** @param {string} page */
  const turnTo = (page) =>
    button(t(`room_feeling.page_${page}`), page, () => act({ type: "TurnPage", deal, page }), kind(page === "question"));
  const moveOn = () => act({ type: "NextTurn", deal, finish: next === null });
  return el(
    "div.pair.onward",
    {},
    pages.map(turnTo),
    button(t(next === null ? "room_feeling.finish" : "room_feeling.next"), "next", moveOn, kind(pages[0] !== "question")),
  );
}
