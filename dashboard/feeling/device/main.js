/** Catch My Feeling on a device. The server says whose step it is; there are no rules here. */

import { start } from "../../room/device/device.js";
import { el } from "../../room/device/dom.js";
import { coverDial, drawDials } from "./dial.js";
import { drawCard, drawProgress, drawTotal } from "./parts.js";
import { drawEnd, drawReveal } from "./reveal.js";
import { button, notice, now } from "../../room/device/parts.js";
import { t } from "../../room/device/words.js";

/** @typedef {import("./types.js").TableScreen} TableScreen */

const [CARD, CHARACTER, PARTNER, STORY, DIALS, REVEAL] = [1, 2, 3, 4, 5, 6];

/** @param {TableScreen} table */
function draw(table) {
  const { shared, you } = table;
  const playing = you.seats.some((seat) => shared.players.includes(seat));
  if (!shared.phase && shared.status === "playing" && shared.step === DIALS && playing) return drawDials(table);
  coverDial();
  if (shared.phase) return drawPhase(table, shared.phase);
  if (shared.status === "over") return drawEnd(table);
  if (shared.status !== "playing") return notice(shared.say);
  if (shared.step === REVEAL) return drawReveal(table);
  const mine = you.seats.includes(shared.waiting_for[0]);
  let text = shared.say;
  if (mine && !you.shared_tablet && !shared.pair && !shared.made_up) text = myStep(table);
  if (!playing && !you.shared_tablet) text = t("room_feeling.next_turn_yours");
  return el(
    "section.play",
    { "data-key": `${you.game} ${shared.deal}` },
    drawProgress(table),
    drawCard(table),
    el(
      "div.task",
      {},
      now(text, mine),
      shared.step === STORY && shared.before_dials !== "" && el("p.talk", {}, shared.before_dials),
      el("div.actions", {}, mine && stepButtons(table), turnButtons(table)),
      drawTotal(table),
    ),
  );
}

/** The lines point at the dial's feelings. @param {TableScreen} table @param {import("./types.js").Phase} phase */
function drawPhase({ kit }, { name, says }) {
  const moods = kit.moods.map(({ face, word }) => el("li", {}, el("img", { src: face, alt: "" }), word));
  return el(
    "section.question",
    { "data-key": `phase ${name}` },
    el("p.chose", {}, name),
    now(says),
    el("ul.feelings", {}, moods),
  );
}

/** @param {TableScreen} table */
function myStep({ shared }) {
  const keys = {
    [CARD]: "room_feeling.you_draw",
    [CHARACTER]: "room_feeling.you_character",
    [PARTNER]: shared.classroom ? "room_feeling.you_partner_made_up" : "room_feeling.you_partner",
    [STORY]: shared.classroom ? "room_feeling.you_story_child" : "room_feeling.you_story",
  };
  return t(keys[shared.step], { name: shared.names[shared.roles.protagonist] });
}

/** @param {TableScreen} table */
function stepButtons({ shared: { deal, step, card, pair }, act }) {
  /** @param {string} text @param {number} [character] */
  const finish = (text, character) =>
    button(text, `${step} ${character}`, () => act({ type: "FinishStep", deal, step, character }));
  if (step === CHARACTER && card) {
    return [el("div.pair.people", {}, card.people.map(finish))];
  }
  if (step === CARD) return [finish(t("room_feeling.shown"))];
  const done = finish(t(step === STORY ? "room_feeling.asked" : "room_feeling.done"));
  if (!card?.starters.length) return [done];
  const ideas = card.starters.map((starter) => el("p", {}, starter));
  return [done, el("details", { open: pair }, el("summary", {}, t("room_feeling.need_idea")), ideas)];
}

/** The protagonist may swap the card or let the turn go, with no reason asked. @param {TableScreen} table */
function turnButtons({ shared: { deal, step, roles, card }, you, act }) {
  return (
    you.seats.includes(roles.protagonist) &&
    el(
      "div.pair",
      { "data-key": "turn" },
      card && button(t("room_feeling.swap"), "swap", () => act({ type: "SwapCard", deal, step }), "quiet"),
      button(t("room_feeling.skip"), "skip", () => act({ type: "VoidTurn", deal, step }), "quiet"),
    )
  );
}

start(draw, coverDial);
