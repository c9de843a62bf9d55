/** A turn as taps. The server lists the legal moves; this only finds the tap that makes each. */

import { button } from "../../room/device/parts.js";
import { t } from "../../room/device/words.js";

/** @typedef {import("./types.js").Move} Move */
/** @typedef {import("./types.js").Private} Private */
/** @typedef {import("./types.js").Round} Round */
/** @typedef {import("./types.js").TableScreen} TableScreen */
/** @typedef {import("./types.js").Tap} Tap */

/**
 * The first tap of a move that takes two: the discard, or the own card to swap.
 * @type {{position: string, choice: "discard" | number} | null}
 */
let halfMove = null;

export class Turn {
  /** @param {TableScreen} table @param {Private} own @param {Round} round */
  constructor(table, own, round) {
    this.table = table;
    this.own = own;
    this.round = round;
    this.position = `${table.you.game} ${table.shared.step} ${own.player}`;
    this.chosen = halfMove?.position === this.position ? halfMove.choice : null;
  }

  instruction() {
    const { phase, held, draw_two: drawTwo, knocker } = this.round;
    if (this.chosen === "discard") return t("room_ratatat.you_take");
    if (this.chosen !== null) return t("room_ratatat.you_swap_with");
    if (typeof held === "string") return t(`room_ratatat.you_drew_${held}`);
    if (phase === "holding") {
      if (!this.find("Discard")) return t("room_ratatat.must_keep", { card: String(held) });
      const key = drawTwo === "first" ? "room_ratatat.keep_or_second" : "room_ratatat.keep_or_not";
      return t(key, { card: String(held) });
    }
    if (phase !== "choosing") return t(`room_ratatat.you_${phase}`);
    const turn = t(knocker === null ? "room_ratatat.your_turn" : "room_ratatat.your_last_turn");
    return `${turn} ${t(this.find("Take") ? "room_ratatat.draw_or_take" : "room_ratatat.draw_only")}`;
  }

  pileTap() {
    return this.chosen === null ? this.tapFor(this.find("Draw")) : undefined;
  }

  discardTap() {
    return this.find("Take") && this.choosing("discard");
  }

  /** @param {number} player @param {number} place */
  cardTap(player, place) {
    if (player !== this.own.player) {
      if (typeof this.chosen !== "number") return undefined;
      return this.tapFor(this.find("Swap", { place: this.chosen, opponent: player, their_place: place }));
    }
    if (this.find("Swap", { place })) return this.choosing(place);
    if (this.chosen === "discard") return this.tapFor(this.find("Take", { place }));
    return this.tapFor(this.find("Keep", { place }) ?? this.find("Peek", { place }));
  }

  buttons() {
    const { held, draw_two: drawTwo } = this.round;
    let discard = held === "swap" ? "room_ratatat.no_swap" : "room_ratatat.discard";
    if (drawTwo === "first") discard = "room_ratatat.discard_and_draw";
    /** @param {Move["type"]} type @param {string} text @param {"primary" | "plain"} kind */
    const offer = (type, text, kind) => {
      const tap = this.tapFor(this.find(type));
      return tap && button(t(text), `${this.position} ${type}`, tap.onclick, kind);
    };
    const back = () => button(t("room_ratatat.back"), "back", this.choosing("discard").onclick, "plain");
    return [
      offer("GotIt", "room_ratatat.got_it", "primary"),
      held === "draw2" && offer("Draw", "room_ratatat.draw", "primary"),
      offer("Discard", discard, "plain"),
      offer("Knock", "room_ratatat.knock", "plain"),
      offer("EndTurn", "room_ratatat.end_turn", "primary"),
      this.chosen === "discard" && back(),
    ];
  }

  /** @param {Move["type"]} type @param {Partial<Move>} [wanted] */
  find(type, wanted = {}) {
    const fields = /** @type {(keyof Move)[]} */ (Object.keys(wanted));
    return this.own.moves.find(
      (move) => move.type === type && fields.every((field) => move[field] === wanted[field]),
    );
  }

  /** @param {Move | undefined} move @returns {Tap | undefined} */
  tapFor(move) {
    const { act, shared } = this.table;
    return move && { onclick: () => act({ type: "Play", step: shared.step, player: this.own.player, move }) };
  }

  /** A second tap takes the choice back. @param {"discard" | number} choice @returns {Tap} */
  choosing(choice) {
    const pressed = this.chosen === choice;
    const onclick = () => {
      halfMove = pressed ? null : { position: this.position, choice };
      this.table.redraw();
    };
    return { onclick, pressed };
  }
}
