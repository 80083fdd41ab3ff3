import { add, find, write } from "../overlay/dom";
import type { Line } from "../protocol";

export interface Naming {
  nameOf(body: string): string;
  colourOf(body: string): string;
}

/** What was said. Only what is new is added, since a screen reader speaks every addition. */
export class Transcript {
  private readonly rows = new Map<number, HTMLElement>();
  private lines: Line[] = [];

  constructor(private readonly log: HTMLElement) {}

  show(lines: Line[], { nameOf, colourOf }: Naming): void {
    if (lines !== this.lines) this.arrange(lines, nameOf);
    for (const { id, body } of lines) this.rows.get(id)?.style.setProperty("--colour", colourOf(body));
  }

  private arrange(lines: Line[], nameOf: Naming["nameOf"]): void {
    const { log, rows } = this;
    this.lines = lines;
    for (const [id, row] of rows) {
      if (lines.some((line) => line.id === id)) continue;
      row.remove();
      rows.delete(id);
    }
    lines.forEach((line, place) => {
      const row = rows.get(line.id) ?? newRow(nameOf(line.body));
      rows.set(line.id, row);
      fill(row, line);
      if (log.children[place] !== row) log.insertBefore(row, log.children[place] ?? null);
    });
  }
}

function newRow(speaker: string): HTMLElement {
  const row = Object.assign(document.createElement("div"), { className: "line" });
  add(row, "b", "speaker", speaker);
  const said = add(row, "div");
  add(said, "span", "words").dir = "auto";
  add(said, "small", "mark");
  return row;
}

function fill(row: HTMLElement, { text, interrupted }: Line): void {
  const words = find(".words", row);
  const shown = words.textContent;
  if (!text.startsWith(shown)) write(words, text);
  else if (text !== shown) words.append(text.slice(shown.length));
  write(find(".mark", row), interrupted ? "interrupted" : "");
}
