import type { Performer } from "../performer";
import type { BodyUpdate } from "../protocol";
import { find, write } from "./dom";

/** More would be too small to read. */
const MOST_CARDS = 4;
/** The body that shows what a lesson taught. It is not missed when it goes. */
const PREVIEW = "preview";

const MEASURES = [
  ["duration", (seconds: number) => `${seconds.toFixed(1)} s`],
  ["range", (share: number) => `${Math.round(100 * share)}%`],
  ["smoothness", (sparc: number) => sparc.toFixed(1).replace("-", "−")],
] as const;

const panels = find("#panels");
const template = find<HTMLTemplateElement>("#card");
const cards = new Map<Performer, HTMLElement>();

/** Shows a card for each performer, in the order of `screenX`, on both sides of the coupling panel. */
export function showCards(performers: Performer[], screenX: (performer: Performer) => number): void {
  const shown = performers
    .filter(({ state }) => state.tracked || state.name !== PREVIEW)
    .toSorted((a, b) => Number(b.state.tracked) - Number(a.state.tracked))
    .slice(0, MOST_CARDS)
    .sort((a, b) => screenX(a) - screenX(b));
  for (const [performer, card] of cards) {
    if (shown.includes(performer)) continue;
    card.remove();
    cards.delete(performer);
  }
  shown.forEach((performer, rank) => {
    const card = cards.get(performer) ?? addCard(performer);
    card.style.order = String(rank < shown.length / 2 ? rank - MOST_CARDS : rank);
    fill(card, performer);
  });
}

function addCard(performer: Performer): HTMLElement {
  const card = panels.appendChild(find(".card", document.importNode(template.content, true)));
  card.style.setProperty("--colour", performer.colour);
  cards.set(performer, card);
  return card;
}

function fill(card: HTMLElement, { state }: Performer): void {
  const { name, tracked, role = "", gesture = "", period, reason, camera } = state;
  card.classList.toggle("lost", !tracked);
  card.classList.toggle("bare", !(gesture || reason || state.count || isWatched(state)));
  write(find(".name", card), name);
  write(find(".role", card), camera ? "camera" : role);
  write(find(".gesture", card), tracked ? gesture.replaceAll("_", " ") : "not tracked");
  write(find(".tempo", card), tracked && period ? `${Math.round(60 / period)} per minute` : "");
  write(find(".reason", card), reason || headWords(state));
  fillRepetitions(find(".repetitions", card), state);
}

/** Whether a camera tracks its face, which an agent's is not. */
function isWatched({ face }: BodyUpdate): boolean {
  return face !== null && face.yaw !== null;
}

function headWords(state: BodyUpdate): string {
  const { face, headGesture } = state;
  if (headGesture) return headGesture === "nod" ? "nods" : "shakes their head";
  return face && isWatched(state) && face.engagement < 0.3 ? "looks away" : "";
}

function fillRepetitions(row: HTMLElement, { count = 0, repetition }: BodyUpdate): void {
  row.hidden = count === 0;
  write(find(".count b", row), String(count));
  write(find(".count span", row), count === 1 ? "rep" : "reps");
  for (const [measure, format] of MEASURES) {
    const value = repetition?.[measure] ?? null;
    write(find(`.${measure} b`, row), value === null ? "–" : format(value));
  }
}
