export function find<Found extends HTMLElement>(selector: string, within: ParentNode = document): Found {
  const element = within.querySelector<Found>(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return element;
}

/** Words reach the page only as text content, so a user's are never read as markup. */
export function write(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** A new last child. */
export function add<Tag extends keyof HTMLElementTagNameMap>(
  parent: Element,
  tag: Tag,
  className = "",
  text = "",
): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

/** A new last child of a drawing. */
export function draw(parent: Element, tag: string, attributes: Record<string, string | number>): SVGElement {
  const element = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

export function spaced(name: string): string {
  return String(name).replaceAll("_", " ");
}

export function isInWorld(): boolean {
  return document.body.classList.contains("in-world");
}

export function isInStudy(): boolean {
  return "study" in document.body.dataset;
}

/** False while a field has the focus, or the browser's own shortcut is meant. */
export function isForPage({ target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const isTyping =
    target instanceof Element && target.matches("select, textarea, input:not([type=checkbox], [type=range])");
  return !(isTyping || ctrlKey || metaKey || altKey);
}

/** Calls what a key stands for, unless a field has the focus or the browser's own shortcut is meant. */
export function onKeys(actions: Record<string, (event: KeyboardEvent) => void>): void {
  addEventListener("keydown", (event) => {
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    const busy =
      event.key === " "
        ? "button:focus-visible, select, input:not([type=range])"
        : "select, input:not([type=range])";
    const isForField =
      event.key !== "Escape" && event.target instanceof Element && event.target.matches(busy);
    if (!action || isForField || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action(event);
  });
}

/** Leaves an unchanged list alone, since the user may have it open. */
export function fillOptions(
  select: HTMLSelectElement,
  options: (readonly [value: string, text: string])[],
  chosen = "",
): void {
  const content = JSON.stringify([options, chosen]);
  if (select.dataset.content === content) return;
  select.dataset.content = content;
  select.replaceChildren(...options.map(([value, text]) => new Option(text, value, false, value === chosen)));
}
