import { find, write } from "./dom";

const NOTICES = {
  connecting: ["Connecting", "Looking for the run."],
  waiting: ["Waiting for somebody to appear", "The run is live, but no body is tracked."],
  ended: ["The run has ended", "This page reconnects by itself when you start another."],
  broken: ["Reconnecting", "The run is not answering."],
  empty: ["Nobody is on stage", "No body is tracked at this moment of the recording."],
  stopped: ["The player has stopped", "This page reconnects by itself when you start it again."],
  noWebGL: [
    "This browser has no WebGL",
    "To see the figures, turn on graphics acceleration or try another browser.",
  ],
} as const;

export type Notice = keyof typeof NOTICES;

const box = find("#notice");

export function showNotice(notice: Notice | null): void {
  const [title, advice] = notice ? NOTICES[notice] : ["", ""];
  box.toggleAttribute("hidden", !notice);
  write(find(".title", box), title);
  write(find(".advice", box), advice);
}
