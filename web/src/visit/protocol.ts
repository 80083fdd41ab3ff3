import type { Point, Spot } from "../world/protocol";

/** What the server tells one page of its own part in a world. `modules/stage/world/visit.py` puts it together. */
export interface VisitUpdate {
  /** Null for a spectator. */
  you: You | null;
  /** Why its last try at joining failed, or why it is a spectator again. */
  refusal: Refusal | null;
  full: boolean;
  /** The trackers' bodies that a spectator may join as. */
  unclaimed: string[];
  /** From 0 to 1 across and down the page, while a hand is raised to work it. */
  pointer: { body: string; x: number; y: number } | null;
}

export type Refusal = "full" | "claimed" | "expired" | "taken";

export interface You {
  body: string;
  name: string;
  /** Whoever shows it is this visitor. */
  secret: string;
  hasTracker: boolean;
  replicant: boolean;
  steersByBody: boolean;
  /** The last errand has failed. */
  thwarted: boolean;
}

/** Each from -1 to 1. */
export type Motion = [forward: number, left: number, turnLeft: number];

export type Errand =
  | { errand: "go"; spot: Spot; facing?: number }
  | { errand: "sit"; seat?: string }
  | { errand: "stand" | "follow" | "halt" };

/** A place in the world and a rotation from pointing along +Z. */
export type Placed = [x: number, y: number, z: number, qx: number, qy: number, qz: number, qw: number];

export interface HeadsetPoses {
  /** Seconds on the page's clock. */
  time: number;
  head: Placed;
  left: Placed | null;
  right: Placed | null;
  /** From 0 to 1. */
  triggers: [left: number, right: number];
}

/** Any page may work all but the last two, which are a visitor's. */
export type Control =
  | `slide.${"next" | "previous"}`
  | `lecture.${"start" | "end" | "stop" | "distract" | "mood"}`
  | "ball.play"
  | "team.swap";

/** None names its sender's body, for the server adds that. */
export type VisitAction =
  | Errand
  | { join: string; tracked?: string }
  | { resume: string }
  | { leave: true }
  | { drive: Motion; looking: Point; hidden: boolean }
  | { question: number; choice: string }
  | { headset: HeadsetPoses }
  | { control: Control; value: string }
  | { handRaised: boolean }
  | { replicant: boolean; steersByBody: boolean };

export type Send = (action: VisitAction) => void;
