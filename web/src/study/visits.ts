import { add, find } from "../overlay/dom";
import { confirmed } from "./confirmation";
import type { Ask, AssistantView, VisitSummary } from "./protocol";
import { renew } from "./words";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** All visits so far, the latest first. It is out of the way during one. */
export function showVisits(box: HTMLElement, { visits, visit }: AssistantView, ask: Ask): void {
  const list = find("ul", box);
  box.hidden = visits.length === 0 || visit?.progress === "unfinished";
  renew(list, visits, () => {
    for (const each of visits.toReversed()) addRow(list, each, ask);
  });
}

function addRow(list: HTMLElement, visit: VisitSummary, ask: Ask): void {
  const { participant, progress, position, steps, order, arrived } = visit;
  const state = {
    finished: "Finished",
    ended: "Ended early",
    unfinished: `At step ${position + 1} of ${steps}`,
  };
  const row = add(list, "li", progress);
  const about = add(row, "div");
  add(about, "bdi", "", participant);
  add(about, "span", "", ` ${state[progress]}`);
  add(about, "small", "", `${order.join(" ")} · ${WHEN.format(new Date(arrived))}`);
  const offer = (label: string, className: string, onclick: () => void) =>
    Object.assign(add(row, "button", className, label), { ariaLabel: `${label} ${participant}`, onclick });
  if (progress === "unfinished") offer("Resume", "primary", () => ask({ do: "resume", participant }));
  offer("Delete", "quiet", async () => {
    const { problem, warnings } = await ask({ do: "warn", participant });
    if (!problem && (await confirmed(`Delete ${participant}?`, warnings, "Delete for good")))
      ask({ do: "delete", participant });
  });
}
