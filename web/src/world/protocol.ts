/** What the server tells every page about a shared world. `world.proto` has the meanings and units. */

export type Spot = [x: number, z: number];
export type Point = [x: number, y: number, z: number];

export interface Wall {
  start: Spot;
  end: Spot;
  height: number;
  thickness: number;
  colour: string;
}

export interface Obstacle {
  name: string;
  kind: string;
  at: Spot;
  facing: number;
  width: number;
  depth: number;
  height: number;
  colour: string;
}

export interface Picture {
  name: string;
  at: Point;
  facing: number;
  width: number;
  height: number;
  title: string;
  /** A data URL. */
  image: string | null;
  style: string;
  colours: string[];
}

export interface Seat {
  name: string;
  kind: string;
  at: Spot;
  facing: number;
  height: number;
  access: Spot;
  colour: string;
}

export interface Place {
  name: string;
  at: Spot;
  facing: number;
  sight: Point;
}

export interface Court {
  width: number;
  length: number;
  netHeight: number;
  colour: string;
}

export interface Layout {
  title: string;
  floor: Spot[];
  floorColour: string;
  entrance: Spot;
  entranceFacing: number;
  walls: Wall[];
  obstacles: Obstacle[];
  pictures: Picture[];
  seats: Seat[];
  places: Place[];
  court?: Court;
}

export interface Cutout {
  /** A data URL, or null if this page has had it already. */
  image: string | null;
  width: number;
  height: number;
  bottom: number;
  offset: number;
}

/** An agent or a visitor. Their pose comes under the same `body` among the update's bodies. */
export interface Inhabitant {
  body: string;
  name: string;
  kind: "agent" | "person" | "simulated";
  away: boolean;
  unclaimed: boolean;
  anonymous?: boolean;
  /** The colour of their team, in a match. */
  jersey?: string;
  at: Spot;
  facing: number;
  seated: boolean;
  following: boolean;
  handRaised: boolean;
  /** In the game under way, if there is one. */
  points: number | null;
  /** Null unless they are a replicant whose pictures are arriving. */
  cutout: Cutout | null;
}

export interface Ball {
  /** On the run's clock, as a pose's is. */
  time: number;
  at: Point;
  velocity: Point;
  holder: string | null;
}

export interface Team {
  name: string;
  colour: string;
  players: string[];
  points: number;
  sets: number;
}

/** `ball.proto` has the meanings. */
export interface Match {
  phase: "handover" | "serve" | "rally" | "set_over" | null;
  near: Team;
  far: Team;
  server: string;
  toucher: string;
  tracked: string[];
  scorer: string;
  reason: string | null;
}

export interface Slide {
  number: number;
  count: number;
  name: string;
  /** A data URL. Left out if this page has had it already, and null if there is none, as in a recording. */
  image?: string | null;
}

export type Basis = "eyes" | "head" | "view";

/** `audience.proto` has the meanings. */
export interface Lecture {
  speaker: string;
  phase: "running" | "ended" | "stopped" | null;
  mood: number;
  seconds: number;
  distractions: string[];
  distraction: string;
  basis: Basis | null;
  /** All that it has been in this talk. */
  bases: Basis[];
  /** Parts of `seconds`, as `eyeTracked` is. */
  looks: Record<"listeners" | "slides" | "floor" | "elsewhere" | "unknown", number>;
  eyeTracked: number;
}

export interface Listener {
  body: string;
  seat: string;
  trait: string | null;
  interest: number;
  /** Seconds. */
  eyeContact: number;
  generalView: number;
  looks: number;
}

export interface WorldUpdate {
  ball?: Ball;
  match?: Match;
  slide?: Slide;
  lecture?: Lecture;
  /** Only those of whom there is news. */
  listeners?: Listener[];
  /** Sent once on each connection, and again if it changes. */
  layout?: Layout;
  inhabitants: Inhabitant[];
  /** By name. Any other seat is free. */
  seats: Record<string, "assigned" | "occupied">;
  /** While one is open, and for a few seconds after. */
  question: Question | null;
  /** On the viewer's last move in a game. Null while the next is being watched. */
  verdict: Verdict | null;
}

export interface Question {
  number: number;
  /** A body. */
  asker: string;
  text: string;
  choices: string[];
  open: boolean;
  /** Seconds. */
  remaining: number;
  /** The votes for each choice. */
  tally: number[];
  /** The viewer's own. */
  vote: string | null;
  result: string;
}

/** Fields of a `Score` message. */
export interface Verdict {
  gesture: string;
  genuine: boolean;
  seen: string;
  earned: number;
}

/** How a page looks at the world. */
export interface Lens {
  /** `first` and `third` person need a `body`. */
  kind: "overview" | "third" | "first";
  /** The viewer's own avatar, if they have joined. */
  body: string | null;
  /** Radians to the left and up: from the avatar's facing, or in the overview from its usual angle. */
  yaw: number;
  pitch: number;
  /** A multiple of the usual distance. */
  zoom: number;
}
