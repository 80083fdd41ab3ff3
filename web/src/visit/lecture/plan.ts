import { add, draw } from "../../overlay/dom";
import { isNeglected, type Sitter } from "./seating";

/** The style sheet has a shade for each. */
const SHADES = 5;
/** Seconds that a shade may stand for. */
const STEPS = [0.5, 1, 1.5, 2, 3, 4, 5, 7, 10, 15, 20, 30, 40, 60];
const WIDEST_SEAT = 0.8;

/** The seats as the speaker sees them, with the front row lowest, shaded by the seconds of eye contact. */
export function drawPlan(picture: Element, legend: Element, sitters: Sitter[]): void {
  picture.replaceChildren();
  legend.replaceChildren();
  if (!sitters.length) return;
  const most = Math.max(...sitters.map(({ eyeContact }) => eyeContact));
  const step = STEPS.find((each) => most < each * SHADES) ?? Math.ceil(most / SHADES);
  // Rows are drawn as close as the seats within them are, which leaves the numbers more room.
  const across = closest(
    sitters,
    (a, b) => Math.max(Math.abs(a.right - b.right), Math.abs(a.back - b.back)),
    WIDEST_SEAT,
  );
  const along = Math.max(
    across,
    closest(sitters, (a, b) => a.back - b.back, 2 * WIDEST_SEAT),
  );
  const [xs, ys] = [sitters.map(({ right }) => right / across), sitters.map(({ back }) => -back / along)];
  const [left, top] = [Math.min(...xs) - 0.5, Math.min(...ys) - 0.5];
  const size = [Math.max(...xs) + 0.5 - left, Math.max(...ys) + 0.5 - top];
  picture.setAttribute("viewBox", [left, top, ...size].map((each) => 100 * each).join(" "));
  for (const sitter of sitters) {
    const { seat, trait, eyeContact, looks, right, back } = sitter;
    const shade = isNeglected(sitter) ? "never" : Math.min(Math.floor(eyeContact / step), SHADES - 1);
    const transform = `translate(${(100 * right) / across} ${(-100 * back) / along})`;
    const group = draw(picture, "g", { transform, "data-seat": seat, "data-shade": shade });
    draw(group, "title", {}).textContent = `${seat}, ${trait ?? "no trait"}: looked at ${looks}×`;
    draw(group, "rect", { x: -44, y: -44, width: 88, height: 88, rx: 14 });
    draw(group, "text", { class: "name", y: -17 }).textContent = seat;
    draw(group, "text", { class: "seconds", y: 24 }).textContent =
      shade === "never" ? "×" : eyeContact.toFixed(eyeContact < 9.95 ? 1 : 0);
  }
  add(legend, "li", "", "never looked at").dataset.shade = "never";
  for (let shade = 0; shade < SHADES; shade++)
    add(legend, "li", "", `${shade * step}–${(shade + 1) * step} s`).dataset.shade = String(shade);
}

/** The least gap between any two that are apart at all. */
function closest(sitters: Sitter[], gap: (a: Sitter, b: Sitter) => number, atMost: number): number {
  const gaps = sitters.flatMap((a) => sitters.map((b) => gap(a, b)));
  return gaps.reduce((least, each) => (each > 0 ? Math.min(least, each) : least), atMost);
}
