/** Rat-a-Tat Cat on a device: a player's own, or one that is passed round. */

import { start } from "../../room/device/device.js";
import { el } from "../../room/device/dom.js";
import { button, cover, now } from "../../room/device/parts.js";
import { drawCard, drawHand, drawTotals } from "./cards.js";
import { Turn } from "./turn.js";
import { t } from "../../room/device/words.js";

/** @typedef {import("./types.js").Round} Round */
/** @typedef {import("./types.js").TableScreen} TableScreen */

/** Whose first look or turn the cover has been lifted for. */
let uncovered = "";

/** @param {TableScreen} table */
function draw(table) {
  const { shared, you, private: own } = table;
  const round = shared.stage === "playing" ? (own?.table ?? shared.table) : null;
  const holder = round && own ? `${shared.round} ${round.phase === "first_look"} ${own.player}` : "";
  if (holder !== uncovered) uncovered = "";
  if (!round) return drawBetweenRounds(table);
  if (you.shared_tablet && own && !uncovered) {
    const uncover = () => {
      uncovered = holder;
      table.redraw();
    };
    return cover(shared.names[own.player], uncover, drawProgress(table));
  }
  return drawRound(table, round);
}

/** @param {TableScreen} table @param {Round} round */
function drawRound(table, round) {
  const { shared, you, private: own } = table;
  const turn = own && new Turn(table, own, round);
  const me = own?.player ?? (you.shared_tablet ? null : you.seats[0]);
  /** @param {import("./types.js").Hand} hand */
  const drawn = (hand) => drawHand(table, hand, (place) => turn?.cardTap(hand.player, place));
  const seat = round.hands.findIndex((hand) => hand.player === me);
  const others = [...round.hands.slice(seat + 1), ...round.hands.slice(0, Math.max(seat, 0))];
  const swapping = Boolean(turn?.find("Swap"));
  return el(
    "section.cats",
    // A new key scrolls to the top, where a turn begins and where it goes on after a swap.
    { "data-key": `round ${shared.round} ${Boolean(turn)} ${swapping}` },
    drawProgress(table),
    el(
      "div.own-side",
      {},
      now(turn?.instruction() ?? shared.say, Boolean(turn)),
      !swapping && drawPiles(table, round, turn),
      seat >= 0 && drawn(round.hands[seat]),
      el("div.choices", {}, turn?.buttons()),
      drawNews(table, round, me),
    ),
    el(swapping ? "div.others.to-tap" : "div.others", {}, others.map(drawn), drawTotals(table)),
  );
}

/** The round's number, and the time that is left. @param {TableScreen} table */
function drawProgress({ shared: { heading, ending, clock }, hostTime }) {
  const line = el("p.progress", {}, el("span", {}, heading));
  if (ending.kind !== "minutes" || hostTime === undefined) return line;
  const since = clock.running_since;
  const left = ending.limit * 60 - clock.banked - (since === null ? 0 : hostTime - since);
  line.append(el("time", { "data-left": left, "data-running": since !== null, "data-zero": t("room_ratatat.time_up") }));
  return line;
}

/** @param {TableScreen} table @param {Round} round @param {Turn | null} turn */
function drawPiles(table, { pile, discard, held, phase }, turn) {
  /** @param {string} kind @param {Round["held"]} card @param {string} label @param {import("./types.js").Tap} [tap] */
  const labelled = (kind, card, label, tap) =>
    el(`div.${kind}`, {}, drawCard(table, card, { label, tap }), el("small", { "aria-hidden": "true" }, label));
  return el(
    "div.piles",
    {},
    labelled("pile", null, t("room_ratatat.pile", { count: pile }), turn?.pileTap()),
    labelled("discards", discard, t("room_ratatat.discards"), turn?.discardTap()),
    phase === "holding" && labelled("held", held, t("room_ratatat.drawn")),
  );
}

/** What a player must not miss, though it happened in a row further down. @param {TableScreen} table @param {Round} round @param {number | null} me */
function drawNews({ shared }, { deeds, knocker }, me) {
  const news = deeds
    .filter(([, deed]) => deed.opponent === me)
    .map(([player]) => `${shared.names[player]}: ${shared.deeds[player]}`);
  if (knocker !== null) news.push(`${shared.names[knocker]}: ${t("room_ratatat.knock")}`);
  return el("div.news", { role: "status" }, news.map((each) => el("p", {}, each)));
}

/** @param {TableScreen} table */
function drawBetweenRounds(table) {
  const { shared, you, private: own, act } = table;
  const dealing = Boolean(own?.may_deal);
  const text = dealing && !shared.table && !you.shared_tablet ? t("room_ratatat.you_deal") : shared.say;
  const deal = () => act({ type: "Deal", step: shared.step });
  const hands = shared.table?.hands.map((hand) => drawHand(table, hand));
  const nextDealer = shared.table && shared.dealer !== null && shared.names[shared.dealer];
  return el(
    "section.cats",
    { "data-key": `${shared.stage} ${you.game} ${shared.round}` },
    shared.stage !== "over" && drawProgress(table),
    el("div.others.turned-up", {}, now(text, dealing), hands),
    el(
      "div.own-side",
      {},
      dealing
        ? button(t("room_ratatat.deal"), `deal ${shared.step}`, deal)
        : nextDealer && el("p", {}, t("room_ratatat.next_dealer", { name: nextDealer })),
      drawTotals(table),
    ),
  );
}

start(draw, () => (uncovered = ""));
