/** Setting a dial in secret: choose, lock, change or pass. */

import { el } from "../../room/device/dom.js";
import { drawCard, drawProgress, drawRingOf, drawTotal } from "./parts.js";
import { button, cover, now } from "../../room/device/parts.js";
import { t } from "../../room/device/words.js";

/** @typedef {import("./types.js").TableScreen} TableScreen */

/** @type {Record<string, number>} */
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** Not yet locked: the mood under the finger, and who has uncovered a tablet. */
let draft = /** @type {{deal: string, mood?: number, holder?: number}} */ ({ deal: "" });

/** Cover a shared tablet, and forget the mood that was chosen on it. */
export function coverDial() {
  if (draft.holder !== undefined) draft = { deal: draft.deal };
}

/** @param {TableScreen} table */
export function drawDials(table) {
  const { shared, you } = table;
  const deal = `${you.game} ${shared.deal} ${you.name}`;
  if (draft.deal !== deal) draft = { deal };
  const seats = you.seats.filter((seat) => shared.players.includes(seat));
  if (!you.shared_tablet) return drawDial(table, seats[0]);
  const holder = seats.find((seat) => seat === draft.holder);
  if (holder !== undefined) return drawDial(table, holder);
  coverDial();
  return drawHandOver(table, seats);
}

/** The dial that is on its way: a mood, null for a pass. @param {TableScreen} table @param {number} seat */
function sending({ shared, unanswered }, seat) {
  const dials = unanswered.filter((each) => each.deal === shared.deal).map((each) => each.dials);
  return /** @type {number | null | undefined} */ (Object.assign({}, ...dials)[seat]);
}

/** @param {TableScreen} table @param {number} seat */
function drawDial(table, seat) {
  const { shared, you, kit, act } = table;
  const unsent = you.shared_tablet ? undefined : sending(table, seat);
  const locked = unsent === undefined ? table.private?.mood : unsent;
  const chosen = draft.mood ?? locked;
  const settled = locked !== undefined && chosen === locked;

  /** @param {number | null} mood */
  const lock = (mood) => {
    act({ type: "SetDials", deal: shared.deal, dials: { [seat]: mood } }, `${you.game} ${shared.deal} ${seat}`);
    handBack();
  };
  const handBack = () => {
    draft = { deal: draft.deal };
    table.redraw();
  };
  /** @param {number} mood */
  const choose = (mood) => {
    draft.mood = mood;
    table.say(`${kit.moods[mood].word}. ${kit.moods[mood].definition}`);
    table.redraw();
  };

  const protagonist = shared.roles.protagonist;
  const key = seat === protagonist ? "room_feeling.you_feel" : "room_feeling.you_guess";
  const question = shared.made_up ? shared.say : t(key, { name: shared.names[protagonist] });
  let label = t(locked === undefined ? "room_feeling.lock" : "room_feeling.change");
  if (settled) label = t(locked === null ? "room_feeling.passed" : "room_feeling.locked");
  if (settled && unsent !== undefined) label = t("room_feeling.sending");
  const ready = !settled && chosen != null;

  return el(
    "section.play.dialling",
    { "data-key": `${draft.deal} ${seat}` },
    drawProgress(table),
    el(
      "div.asking",
      {},
      drawCard(table),
      now(you.shared_tablet ? `${shared.names[seat]}: ${question}` : question, !settled),
    ),
    el(
      "div.task",
      {},
      drawRing(table, chosen, choose),
      el("p.definition", {}, chosen == null ? "" : kit.moods[chosen].definition),
      el(
        "div.locking",
        {},
        el(
          settled && unsent === undefined ? "button.button.done" : "button.button.primary",
          { "aria-disabled": String(!ready), "aria-live": "polite", onclick: () => ready && lock(chosen) },
          label,
        ),
        button(t("room_feeling.pass"), "pass", () => lock(null), "plain"),
        you.shared_tablet && button(t("room_feeling.back"), "back", handBack, "plain"),
      ),
      drawWhoIsIn(table),
      drawTotal(table),
    ),
  );
}

/** @param {TableScreen} table @param {number | null | undefined} chosen @param {(mood: number) => void} choose */
function drawRing({ kit }, chosen, choose) {
  const dial = drawRingOf(kit.dial);
  dial.setAttribute("role", "group");
  dial.setAttribute("aria-label", t("room_feeling.dial"));
  dial.querySelectorAll("button").forEach((moodButton, mood) => {
    moodButton.setAttribute("aria-pressed", String(mood === chosen));
    moodButton.onclick = () => choose(mood);
  });
  const mood = chosen == null ? undefined : kit.moods[chosen];
  const centre = mood
    ? el("div.chosen", { "data-key": chosen }, el("img", { src: mood.face, alt: "" }), mood.word)
    : t("room_feeling.tap_a_feeling");
  dial.querySelector(".dial-centre")?.replaceChildren(centre);
  return dial;
}

/** @param {TableScreen} table @param {number[]} seats */
function drawHandOver(table, seats) {
  const { shared } = table;
  /** @param {number} seat */
  const uncover = (seat) => () => {
    draft = { deal: draft.deal, holder: seat };
    table.redraw();
  };
  /** @param {number} seat */
  const isIn = (seat) => shared.locked.includes(seat) || sending(table, seat) !== undefined;
  const next = seats.find((seat) => !isIn(seat));
  const others = seats
    .filter((seat) => seat !== next)
    .map((seat) => button(`${isIn(seat) ? "✓ " : ""}${shared.names[seat]}`, `${seat}`, uncover(seat), "quiet"));
  const rest = others.length > 0 && el("div.others", {}, el("p", {}, t("room_feeling.someone_else")), others);
  if (next !== undefined) return cover(shared.names[next], uncover(next), rest);
  return el("section.cover", { "data-key": "in" }, now(t("room_feeling.all_in_here")), drawWhoIsIn(table), rest);
}

/** @param {TableScreen} table */
function drawWhoIsIn({ shared, act }) {
  const { deal, locked, players, waiting_for: missing } = shared;
  if (!missing.length) return button(t("room_feeling.reveal"), "reveal", () => act({ type: "Reveal", deal }));
  const count = t("room_feeling.in_so_far", { count: locked.length, of: players.length });
  const names = missing.map((player) => shared.names[player]).join(", ");
  const few = locked.length > 0 && missing.length <= 3;
  return el("p.who-is-in", {}, few ? `${count} · ${t("room_feeling.waiting_for", { names })}` : count);
}

// The arrow keys turn the dial.
addEventListener("keydown", (event) => {
  const moods = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("button.dial-mood")]);
  const from = moods.findIndex((mood) => mood === event.target);
  if (from < 0 || !(event.key in ARROWS)) return;
  event.preventDefault();
  const to = moods[(from + ARROWS[event.key] + moods.length) % moods.length];
  to.focus();
  to.click();
});
