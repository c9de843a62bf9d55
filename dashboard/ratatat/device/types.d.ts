/** What `renderer.py` sends. */

import type { TableScreen as AnyTableScreen } from "../../room/device/device.js";

/** Null lies face down. */
export type Card = number | "peek" | "swap" | "draw2" | null;

export interface Move {
  type: "GotIt" | "Draw" | "Take" | "Keep" | "Discard" | "Peek" | "Swap" | "EndTurn" | "Knock";
  place?: number;
  opponent?: number;
  their_place?: number;
}

export interface Hand {
  player: number;
  cards: Card[];
  replaced: Card[];
  points: number | null;
  won: boolean;
}

export interface Round {
  phase: "first_look" | "choosing" | "holding" | "peeking" | "may_knock" | "showdown";
  hands: Hand[];
  pile: number;
  discard: Card;
  held: Card;
  draw_two: "first" | "second" | null;
  knocker: number | null;
  deeds: [number, Move][];
}

export interface Shared {
  stage: "playing" | "to_deal" | "hand_needed" | "over";
  step: number;
  round: number;
  heading: string;
  ending: { kind: "rounds" | "minutes" | "out_at"; limit: number };
  clock: { banked: number; running_since: number | null };
  dealer: number | null;
  waiting_for: number[];
  standings: { player: number; total: number; rank: number; status: "in" | "out" | "left" }[];
  table: Round | null;
  names: Record<number, string>;
  say: string;
  deeds: Record<number, string>;
  marks: Record<number, Record<number, string>>;
}

/** Sent only while the table waits for one of this device's seats. */
export interface Private {
  player: number;
  table: Round | null;
  moves: Move[];
  may_deal: boolean;
}

export type Kit = Record<string, { picture: string; name: string }>;
export type TableScreen = AnyTableScreen<Kit, Shared, Private | null>;

/** What tapping a card does. */
export interface Tap {
  onclick: () => void;
  pressed?: boolean;
}
