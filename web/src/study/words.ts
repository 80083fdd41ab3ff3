import { add } from "../overlay/dom";

/** Fills an element only when what it shows has changed, so that focus and selection stay. */
export function renew(element: HTMLElement, content: unknown, fill: () => void): void {
  const key = JSON.stringify(content);
  if (key === shown.get(element)) return;
  shown.set(element, key);
  element.replaceChildren();
  fill();
}

const shown = new WeakMap<HTMLElement, string>();

/** Blank lines part them. */
export function writeParagraphs(element: HTMLElement, text: string): void {
  renew(element, text, () => {
    for (const paragraph of text.split(/\n\s*\n/))
      if (paragraph.trim()) add(element, "p", "", paragraph.trim()).dir = "auto";
  });
}

/** The conductor words its problems to follow a file's name. */
export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
