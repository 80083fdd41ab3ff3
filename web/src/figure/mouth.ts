/** Lengths are in millimetres from the base of the skull. */
import { MathUtils } from "three";
import type { Expression } from "../motion/expression";
import { mix } from "../motion/vowels";
import { fill, lens, oval, type Pen, stroke } from "./pen";

const HEIGHT = 12;
const HALF_WIDTH = 22;
const TEETH = "#fffaf5";

// What each vowel does to shut lips.
const GAP = { aa: 27, ih: 8, ou: 10, ee: 15, oh: 23 };
const WIDENING = { aa: -1, ih: 1.5, ou: -15, ee: 5.5, oh: -10 };
/** From 0 to 1. Rounded lips are fuller, hide the teeth and hold little of a smile. */
const ROUNDING = { aa: 0.3, ou: 1, oh: 0.85 };
/** From 0 to 1. Spread lips bare the lower teeth. */
const SPREADING = { ih: 1, ee: 1 };

export function paintMouth(pen: Pen, face: Expression, lips: string): void {
  const vowels = { ...face, aa: face.aa + face.mouthOpen };
  const round = Math.min(mix(vowels, ROUNDING), 1);
  // A slight smile is drawn a little broader, or it would be lost from afar.
  const smile = face.smile * (1.6 - 0.6 * Math.abs(face.smile)) * (1 - 0.8 * round);
  const halfWidth = HALF_WIDTH + mix(vowels, WIDENING) + 6 * Math.max(smile, 0);
  const gap = mix(vowels, GAP) + 9 * face.grin * (1 - face.mouthOpen);
  // The jaw drops, so the lower lip moves most.
  const top = HEIGHT - 1 - 3 * smile + (0.2 + 0.15 * round) * gap;
  const bottom = top - gap;
  const corners = top - (0.3 + 0.2 * round) * gap + smile * (9 - 0.12 * gap);
  const fullness = MathUtils.lerp(0.66, 1, Math.min(1, round + gap / 150));
  const outline = (above: number, below: number, beside: number) =>
    lens(0, corners, halfWidth + beside, [top + above - corners, bottom - below - corners], fullness);

  fill(pen, outline(2.2 + 2 * round, 4 + round, 0.5 + 4 * round), lips);
  const opening = outline(0, 0, 0);
  pen.save();
  pen.clip(opening);
  fill(pen, opening, "#511c26");
  fill(pen, oval(0, Math.min(bottom, top - 16) - 1, 13, 8), "#d96c76");
  fill(pen, oval(0, bottom - 21 + 3.6 * mix(vowels, SPREADING), 44, 20), "#eadfd8");
  fill(pen, oval(0, top + 20 - Math.min(0.5 * gap, 5.5) * (1 - round ** 2), 48, 20), TEETH);
  pen.restore();
  stroke(pen, opening, "#8c3f3c", MathUtils.lerp(2.6, 1.4, MathUtils.smoothstep(gap, 0, 5)));
}
