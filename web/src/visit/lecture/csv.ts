import type { Lecture, Listener } from "../../world/protocol";

type Row = Record<string, string | number>;

/** A row for each listener. Each repeats the talk's own figures, so that talks can be stacked in one table. */
export function debriefTable(lecture: Lecture, listeners: Listener[], name: string, saved: string): string {
  const rows = listeners.map((listener) => row(lecture, listener, name, saved));
  const lines = [Object.keys(rows[0] ?? {}), ...rows.map(Object.values)];
  // Without the mark, Excel does not read it as UTF-8.
  return `\ufeff${lines.map((cells) => `${cells.map(cell).join(",")}\r\n`).join("")}`;
}

function row(lecture: Lecture, listener: Listener, name: string, saved: string): Row {
  const { speaker, seconds, looks, eyeTracked, bases } = lecture;
  return {
    seat: listener.seat,
    listener: listener.body,
    trait: listener.trait ?? "",
    eye_contact_seconds: listener.eyeContact,
    general_view_seconds: listener.generalView,
    looks: listener.looks,
    interest: listener.interest,
    speaker,
    speaker_name: name,
    saved,
    talk_seconds: seconds,
    at_listeners: looks.listeners,
    at_slides: looks.slides,
    at_floor: looks.floor,
    elsewhere: looks.elsewhere,
    unknown: looks.unknown,
    eye_tracked: eyeTracked,
    gaze_basis: bases.join(" "),
  };
}

/** An apostrophe keeps a spreadsheet from taking text for a formula, even if it splits at semicolons. */
function cell(value: string | number): string {
  if (typeof value === "number") return String(Math.round(100 * value) / 100);
  const text = value.replace(/(^|[;\t\r\n])(?=[\s"]*[=+\-@])/g, "$1'");
  return /[",;\s]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
