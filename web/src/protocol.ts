/** What the server answers to each request. `modules/stage/scene.py` writes it. */
export interface Update {
  /** Seconds on the run's clock, like every other time here. */
  now: number;
  /** Every body, in order of name. */
  bodies: BodyUpdate[];
  /** The samples since the last update. The first update has a minute of them. */
  coupling: CouplingSample[];
}

export interface BodyUpdate {
  name: string;
  tracked: boolean;
  /** Null if there is none newer than the last one sent. */
  pose: PoseUpdate | null;
  gesture: string;
  /** Seconds per repetition. */
  period: number | null;
  /** Repetitions of the present exercise, or of the last one during a pause. */
  count: number;
  /** The latest of those. */
  repetition: Repetition | null;
  role: string;
  reason: string;
}

export interface Repetition {
  duration: number | null;
  /** 1 is as taught. */
  range: number | null;
  /** SPARC. */
  smoothness: number | null;
}

export interface PoseUpdate {
  time: number;
  /** The 15 joints, null where unseen. */
  joints: ([x: number, y: number, z: number] | null)[];
  /** By VRM bone name, relative to the parent. */
  rotations: Record<string, [x: number, y: number, z: number, w: number]>;
}

export type Mode = "co_regulation" | "variability" | "innovation";

export interface CouplingSample {
  /** The agent whose view this is. */
  body: string;
  time: number;
  value: number | null;
  mode: Mode | null;
  initiator: string;
}
