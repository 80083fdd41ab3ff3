import { type Material, Mesh } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Side } from "../motion/pose";
import { Loft } from "./loft";
import { FINGER, PALM } from "./shapes";

/** From the index to the little finger: the place across the knuckles, and the relative length. */
const FINGERS = [
  [0.03, 0.95],
  [0.01, 1.03],
  [-0.01, 0.96],
  [-0.03, 0.78],
] as const;
/** Metres: the radius of a relaxed finger's curve. */
const CURL = 0.085;

/** A relaxed hand as in a T-pose: the wrist at the origin, the palm down and the thumb forward. */
export function makeHand(side: Side, skin: Material): Mesh {
  const fingers = FINGERS.map(([across, length]) =>
    finger()
      .scale(1, length, 1)
      .rotateX(across * 2)
      .translate(0, 0.088, across),
  );
  const thumb = finger().scale(1.2, 0.95, 1.2).rotateX(0.7).rotateY(0.35).translate(0.004, 0.022, 0.018);
  const left = mergeGeometries([new Loft(PALM, { sides: 10, steps: 1 }), thumb, ...fingers]);
  const hand = new Mesh(left.rotateZ(-Math.PI / 2), skin);
  if (side === "right") hand.scale.x = -1;
  return hand;
}

function finger(): Loft {
  const loft = new Loft(FINGER, { sides: 6, steps: 1 });
  loft.bend((y, placement) => {
    const angle = y / CURL;
    placement.makeRotationZ(-angle).setPosition(CURL * (1 - Math.cos(angle)), CURL * Math.sin(angle), 0);
  });
  return loft;
}
