/** What `renderer.py` sends. */

import type { TableScreen as AnyTableScreen } from "../../room/device/device.js";

export interface Kit {
  dial: string;
  moods: { word: string; definition: string; face: string }[];
  steps: string[];
}

export interface Score {
  /** Null where this device may not know whose guess it is. */
  player: number | null;
  mood: number | null;
  points: number;
  reason: string;
}

export interface Phase {
  name: string;
  says: string;
}

export interface Shared {
  /** Whether the card's people have made-up names, so that `say` holds for everyone. */
  made_up: boolean;
  before_dials: string;
  /** In a lesson, while the class is not playing. */
  phase: Phase | null;
  status: "playing" | "paused" | "waiting" | "over";
  turn: number;
  deal: number;
  turn_name: string;
  step: number;
  steps: number[];
  page: string;
  pair: boolean;
  character: number | null;
  classroom: boolean;
  roles: { protagonist: number; storyteller: number };
  players: number[];
  waiting_for: number[];
  locked: number[];
  scores: Score[];
  next_protagonist: number | null;
  scoring: "each" | "shared" | "none";
  standings: { player: number; points: number; rank: number; gone: boolean }[];
  shared_points: number | null;
  names: Record<number, string>;
  say: string;
  card: { title: string; picture: string; alt: string; people: string[]; starters: string[] } | null;
  /** These five come with the scores. */
  ring: string;
  reasons: string[];
  ask: string;
  question: string;
  ideas: [string, string[]][];
  /** At the end, by player: a title, and what it is for. */
  awards: Record<number, [string, string]>;
  debrief?: string | null;
}

export type TableScreen = AnyTableScreen<Kit, Shared, { mood: number | null } | null>;
