import { type BufferAttribute, type BufferGeometry, type Material, Mesh, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { DIGITS, FINGER_BONES, type Fingers, mirrored } from "../motion/fingers";
import type { Side } from "../motion/pose";
import { Loft, type Path, type Section } from "./loft";
import { type Digit, digitPath } from "./paths";
import { FINGER, FINGER_JOINTS, PALM, THUMB, THUMB_JOINTS } from "./shapes";

/** Radians. A smaller turn of a bone would not show, and is not worth bending the skin for. */
const UNNOTICED = 0.01;

/** Those of a left hand. */
export const ANATOMY = [
  {
    bones: DIGITS.thumb,
    sections: THUMB,
    root: new Vector3(0.018, -0.005, 0.014),
    heading: new Vector3(1, -0.1, 0.95).normalize(),
    joints: THUMB_JOINTS,
  },
  { bones: DIGITS.index, ...finger(0.088, 0.03, 0.96) },
  { bones: DIGITS.middle, ...finger(0.09, 0.01, 1.04) },
  { bones: DIGITS.ring, ...finger(0.088, -0.01, 0.97) },
  { bones: DIGITS.little, ...finger(0.083, -0.03, 0.8) },
];

/** One mesh as in a T-pose: the wrist at the origin, the palm down and the thumb forward. */
export class Hand extends Mesh<BufferGeometry, Material> {
  private readonly digits = ANATOMY.map((digit) => ({
    ...digit,
    loft: new Loft(digit.sections, { sides: 8, steps: 1 }),
  }));
  private shown: Fingers | undefined;

  constructor(
    private readonly side: Side,
    skin: Material,
  ) {
    super(undefined, skin);
    this.geometry = mergeGeometries([...this.digits.map(({ loft }) => loft), makePalm()]);
    if (side === "right") this.scale.x = -1;
  }

  bend(fingers: Fingers): void {
    const { shown, side } = this;
    if (shown && lookAlike(shown, fingers)) return;
    this.shown = fingers;
    let start = 0;
    for (const digit of this.digits) {
      digit.loft.bend(bentDigit(digit, side, fingers));
      for (const name of ["position", "normal"]) {
        const whole = this.geometry.getAttribute(name) as BufferAttribute;
        whole.set(digit.loft.getAttribute(name).array, 3 * start).needsUpdate = true;
      }
      start += digit.loft.getAttribute("position").count;
    }
  }
}

export function makePalm(): BufferGeometry {
  return new Loft(PALM, { sides: 12, steps: 1, squareness: 2.6 }).rotateZ(-Math.PI / 2);
}

export function lookAlike(a: Fingers, b: Fingers): boolean {
  return FINGER_BONES.every((bone) => a[bone].angleTo(b[bone]) < UNNOTICED);
}

/** In a left hand, which is mirrored to make a right one. */
export function bentDigit(digit: (typeof ANATOMY)[number], side: Side, fingers: Fingers): Path {
  const turns = digit.bones.map((bone) => (side === "left" ? fingers[bone] : mirrored(fingers[bone])));
  return digitPath(digit, turns);
}

/** From its knuckle's place along and across the hand, and its relative length. */
function finger(along: number, across: number, length: number): Digit & { sections: Section[] } {
  return {
    sections: FINGER.map(([y, ...girth]) => [y * length, ...girth]),
    root: new Vector3(along, 0, across),
    heading: new Vector3(1, 0, 2 * across).normalize(),
    joints: FINGER_JOINTS.map((y) => y * length),
  };
}
