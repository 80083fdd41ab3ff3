import type { VisitAction, VisitUpdate } from "./visit/protocol";
import type { WorldUpdate } from "./world/protocol";

/** What the server answers to each request. `modules/stage/viewer.py` puts it together. */
export interface Update {
  /** Seconds on the run's clock, like every other time here. */
  now: number;
  /** Every body, in order of name. */
  bodies: BodyUpdate[];
  /** The samples since the last update. The first update has a minute of them. */
  coupling: CouplingSample[];
  /** Of the module that tracks a page's camera. Null if the wiring has none. */
  camera: CameraUpdate | null;
  /** Null if no module can be taught. */
  teaching: TeachingUpdate | null;
  settings: SettingUpdate[];
  /** Of a run. Null until the first survey. */
  recording?: Recording | null;
  /** Of a run: whether its recorder takes sound too. */
  soundRecorded?: boolean;
  /** The stage's settings of the same names. */
  room: { viewpoint: string | null; prompts: string[] };
  /** Whenever it changes, and never if nothing in the wiring talks. */
  talk?: TalkUpdate;
  /** In the wiring view, after each survey. */
  modules?: ModuleUpdate[] | null;
  /** What modules say is wrong, each with the module's name. */
  problems?: string[];
  /** In the plots view, whenever they change. */
  features?: { body: string; names: string[] }[];
  /** In the plots view. Unless `whole`, these are the points since the last update. */
  traces?: { whole: boolean; series: { body: string; feature: string; points: Point[] }[] };
  /** Only of a recording. */
  playback?: PlaybackUpdate;
  /** Only in a shared world. Then `bodies` has none but its inhabitants. */
  world?: WorldUpdate;
  /** In a shared world. Null in a recording of one. */
  visit?: VisitUpdate | null;
}

/** `interrupted` is a recorder that does not answer or cannot write. `elsewhere` is another machine's. */
export type Recording = "on" | "interrupted" | "elsewhere" | "off";
export type View = "wiring" | "plots";
export type Point = [time: number, value: number | null];

export interface TalkUpdate {
  /** The latest ones, oldest first. An agent's last one grows as its clauses sound. */
  lines: Line[];
  /** A person is `heard` and `transcribed`. Whoever is silent is left out. */
  turns: { body: string; state: "heard" | "transcribed" | "thinking" | "speaking" }[];
  /** What modules are loading, each with the module's name. */
  preparing: string[];
}

export interface Line {
  id: number;
  body: string;
  text: string;
  interrupted: boolean;
}

/** What the server pushes on the socket `sound`. `modules/stage/voices.py` puts it together. */
export interface VoiceNews {
  now: number;
  /** Of the clock: 1, unless a recording is paused or played at another speed. */
  speed: number;
  /** It replaces all before it, as the first does and one after a jump. */
  anew: boolean;
  cues: Cue[];
}

/** Each replaces what its body had due of its kind from `time` on. One that lasts 0 s does only that. */
export type Cue = SoundCue | LipsCue;

interface Timed {
  body: string;
  time: number;
  duration: number;
}

/** The fields of an `Audio` message, with the samples in base 64. */
export interface SoundCue extends Timed {
  rate: number;
  samples: string;
}

/** The shapes of a `Lips` message. */
export interface LipsCue extends Timed {
  shapes: number[];
}

export interface PlaybackUpdate {
  /** Seconds from the recording's start. */
  position: number;
  duration: number;
  playing: boolean;
  speed: number;
  problem: string;
  /** It has jumped, so this update replaces all before it. */
  cut: boolean;
}

export interface Drops {
  skipped: number;
  lost: number;
  malformed: number;
}

/** Fields of a `Status` message. */
export interface ModuleUpdate extends Drops {
  name: string;
  use: string;
  answering: boolean;
  started: boolean;
  ended: boolean;
  problem: string;
  restarts: number;
  load: number;
  links: LinkUpdate[];
}

/** Fields of a `Link` message. */
export interface LinkUpdate extends Drops {
  source: string;
  connected: boolean;
  ended: boolean;
  rate: number;
  delay: number;
  worstDelay: number;
}

/** What a page may ask for, in place of an update. */
export type Action =
  | VisitAction
  | { control: string; value: string }
  | { module: string; name: string; value: string | number | boolean }
  | { view: View | null; plots: [body: string, feature: string][] }
  | { playing: boolean }
  | { speed: number }
  | { seek: number }
  | { skip: number };

export type Advice = "step_in" | "show_feet" | "show_head" | "move_to_middle" | "come_closer" | "more_light";

/** The fields of a `CameraStatus` message. */
export interface CameraUpdate {
  on: boolean;
  rate: number;
  advice: Advice | null;
  upperBody: boolean;
  points: ([x: number, y: number] | null)[];
  problem: string;
  preparing: string;
}

/** The fields of a `Teaching` message. */
export interface TeachingUpdate {
  step: "countdown" | "recording" | "learning" | "preview" | "saved" | "failed" | null;
  gesture: string;
  countdown: number;
  repetitions: number;
  wanted: number;
  note: string;
  choosing: string;
}

export interface SettingUpdate {
  module: string;
  name: string;
  kind: "choice" | "switch" | "number";
  value: string | number | boolean;
  about: string;
  choices: string[];
  least: number | null;
  most: number | null;
}

export interface BodyUpdate extends Partial<Doings> {
  name: string;
  tracked: boolean;
  /** Null if there is none newer than the last one sent. */
  pose: PoseUpdate | null;
  /** Of the camera that it stands before, if any. */
  camera: CameraUpdate | null;
  /** Null while no face is tracked. */
  face: FaceUpdate | null;
  /** The address of the avatar that the wiring gives it, relative to the page. */
  avatar: string | null;
}

/** What a body's card tells. A shared world has no cards, so leaves it out. */
interface Doings {
  gesture: string;
  /** Seconds per repetition. */
  period: number | null;
  /** Repetitions of the present exercise, or of the last one during a pause. */
  count: number;
  /** The latest of those. */
  repetition: Repetition | null;
  role: string;
  reason: string;
  /** A recent one. */
  headGesture: "nod" | "shake" | null;
}

/** The fields of a `Face` message. Angles are degrees from straight at the camera, which is along +Z. */
export interface FaceUpdate {
  /** To the person's own left. All three are null for an agent, whose skeleton turns its head. */
  yaw: number | null;
  /** Lifted. */
  pitch: number | null;
  /** To the person's own left. */
  roll: number | null;
  /** 0 to 1. It means nothing for an agent. */
  engagement: number;
  mouthOpen: number;
  /** -1 to 1, with 0 at rest. */
  smile: number;
  leftBrow: number;
  rightBrow: number;
  /** 0 (shut) to 1. */
  leftEyeOpen: number;
  rightEyeOpen: number;
}

export interface Repetition {
  duration: number | null;
  /** 1 is as taught. */
  range: number | null;
  /** SPARC. */
  smoothness: number | null;
}

/** In a shared world it is `packed`, as `modules/stage/packing.py` describes. */
export type PoseUpdate = PlainPose | { time: number; packed: string };

export interface PlainPose {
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
  synchrony: Synchrony | null;
}

export interface Synchrony {
  correlation: number | null;
  chance: number | null;
  /** Seconds. */
  lag: number | null;
  leader: string;
}
