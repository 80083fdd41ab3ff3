/** The socket `study`. `kinesync/study/views.py` has the meanings, and `modules/stage/study/server.py` adds to them. */

export type Device = "camera" | "microphone";
export type Devices = Partial<Record<Device, boolean>>;
export type Phase = "instructions" | "ready" | "loading" | "waiting" | "running" | "interrupted";
/** An option's place from 1, or text. */
export type Answer = number | string | null;

export interface Item {
  text: string;
  kind: "likert" | "choice" | "text";
  options: string[];
  optional: boolean;
  answer: Answer;
}

interface AnyStep {
  /** Goes back with each request, which is ignored if the visit has moved on. */
  token: string;
  text: string;
}

export interface Reading extends AnyStep {
  kind: "reading";
  is_last: boolean;
}

export interface Block extends AnyStep {
  kind: "block";
  is_practice: boolean;
  phase: Phase;
  duration: number;
  seconds_left: number;
}

export interface Questions extends AnyStep {
  kind: "questions";
  title: string;
  items: Item[];
}

export type Step = Reading | Block | Questions;

export interface ParticipantView {
  /** Null between visits. */
  step: Step | null;
  position: number;
  steps: number;
  /** Those on offer, each with whether it is needed. */
  devices: Devices;
}

export interface VisitSummary {
  participant: string;
  place: number;
  order: string[];
  arrived: string;
  progress: "unfinished" | "finished" | "ended";
  position: number;
  steps: number;
}

export interface VisitInHand extends VisitSummary {
  outline: string[];
  step: Step | null;
  answered: number;
  awaited: string[];
  notes: { time: string; text: string }[];
}

export interface AssistantView {
  title: string;
  simulated: boolean;
  places: number;
  free_places: number;
  visits: VisitSummary[];
  visit: VisitInHand | null;
  problems: string[];
  /** The participant's, and how many pages have it open. */
  link: string;
  pages: number;
  /** Whether each is on. One that is not needed is left out while it is off. */
  devices: Devices;
}

export type StepDeed = "start" | "beginNow" | "stop" | "skip";

export type Request =
  | { do: "answer"; token: string; item: number; answer: Answer }
  | { do: "goOn" | StepDeed; token: string }
  | { do: "begin" | "resume" | "putAside" | "end" | "warn" | "delete"; participant: string }
  | { do: "note"; participant: string; text: string };

/** Each request has one, in order. */
export interface Reply {
  /** Empty if it was done. */
  problem: string;
  /** What `warn` asks for: the consequences of deleting. */
  warnings: string[];
}

export type Ask = (request: Request) => Promise<Reply>;
