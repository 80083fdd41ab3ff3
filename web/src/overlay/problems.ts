import { add, find } from "./dom";

/** More would cover the figures. */
const MOST_SHOWN = 3;

const list = find("#problems");

export function showProblems(problems: string[]): void {
  const more = problems.length - MOST_SHOWN;
  const lines = [...problems.slice(0, MOST_SHOWN), ...(more > 0 ? [`Inspect shows ${more} more.`] : [])];
  if (list.textContent === lines.join("")) return;
  list.replaceChildren();
  for (const line of lines) add(list, "li", "", line);
}
