/** What the console says of the present step, and offers to do about it. */
import type { Block, StepDeed, VisitInHand } from "./protocol";

export interface Offer {
  deed: StepDeed;
  label: string;
  isPrimary?: boolean;
  /** What it costs, if the assistant should be asked first. */
  warning?: string;
}

export interface Prompt {
  state: string;
  offers: Offer[];
}

const STOP: Offer = { deed: "stop", label: "Stop the block" };
const SKIP: Offer = {
  deed: "skip",
  label: "Skip the block",
  warning: "The visit will have no recording of this block. There is no going back to it.",
};

export function promptFor({ step, answered, awaited, progress }: VisitInHand): Prompt {
  if (!step || progress === "finished")
    return { state: "The visit is finished, and its data is stored.", offers: [] };
  if (step.kind === "block") return forBlock(step, awaited);
  if (step.kind === "reading")
    return { state: "The participant is reading.", offers: [{ deed: "skip", label: "Go on for them" }] };
  const warning = "Answers so far are kept. The other questions stay unanswered, with no going back.";
  return {
    state: `The participant has answered ${answered} of ${step.items.length}.`,
    offers: [{ deed: "skip", label: "Skip the rest", warning }],
  };
}

function forBlock({ phase }: Block, awaited: string[]): Prompt {
  const start: Offer = { deed: "start", label: "Start the block", isPrimary: phase === "ready" };
  switch (phase) {
    case "instructions":
      return { state: "The participant is reading what to do.", offers: [start, SKIP] };
    case "ready":
      return { state: "The participant is ready.", offers: [start, SKIP] };
    case "loading":
      return { state: "Loading. This takes a few seconds.", offers: [STOP] };
    case "waiting":
      return {
        state: ["The clock has not started.", ...awaited].join(" "),
        offers: [{ deed: "beginNow", label: "Begin now" }, STOP],
      };
    case "running":
      return { state: "The block is running, and ends by itself.", offers: [STOP] };
    case "interrupted": {
      const warning = "What was recorded of this block will stand for it. There is no going back to it.";
      return {
        state: "The block was interrupted. What was recorded is kept.",
        offers: [
          { deed: "start", label: "Repeat the block", isPrimary: true },
          { deed: "skip", label: "Go on without repeating", warning },
        ],
      };
    }
  }
}
