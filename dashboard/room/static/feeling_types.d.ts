/** What `feeling.py` sends. */

import type { Table as AnyTable } from "./device.js";

export interface Kit {
  dial: string;
  moods: { word: string; definition: string; face: string }[];
  steps: string[];
}

export interface Score {
  player: number;
  mood: number | null;
  points: number;
  reason: string;
}

export interface Shared {
  status: "playing" | "paused" | "waiting" | "over";
  turn: number;
  deal: number;
  step: number;
  character: number | null;
  classroom: boolean;
  roles: { protagonist: number; storyteller: number };
  players: number[];
  waiting_for: number[];
  locked: number[];
  scores: Score[];
  next_protagonist: number | null;
  scoring: "each" | "shared" | "none";
  standings: { player: number; points: number; rank: number }[];
  shared_points: number | null;
  names: Record<number, string>;
  say: string;
  whole_class: boolean;
  straight_to_dials: boolean;
  card: { title: string; picture: string; alt: string; people: string[]; starters: string[] } | null;
  /** These three come with the scores. */
  ring: string;
  reasons: string[];
  ask: string;
  debrief?: string | null;
}

export type Table = AnyTable<Kit, Shared, { mood: number | null } | null>;
