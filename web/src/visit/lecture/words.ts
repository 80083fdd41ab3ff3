import type { Basis, Lecture } from "../../world/protocol";

export const BASES: Record<Basis, string> = {
  eyes: "the eyes",
  head: "the direction of the head",
  view: "the direction of the view",
};

export function minutes(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

/** What a talk's figures rest on. */
export function measuredBy({ bases, eyeTracked, seconds }: Lecture): string {
  if (!bases.length) return "The gaze was not measured.";
  const means = `Measured by ${bases.map((basis) => BASES[basis]).join(" and ")}.`;
  if (!bases.includes("eyes")) return `${means} The eyes may have looked elsewhere.`;
  return `${means} The eyes were known for ${percent(seconds && eyeTracked / seconds)} of the time.`;
}
