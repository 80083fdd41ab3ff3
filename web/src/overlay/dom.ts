export function find<Found extends HTMLElement>(selector: string, within: ParentNode = document): Found {
  const element = within.querySelector<Found>(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return element;
}

/** The only way that words reach the page, so a user's text is never read as markup. */
export function write(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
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
