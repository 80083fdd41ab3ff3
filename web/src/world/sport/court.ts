import { DoubleSide, Group, Mesh, MeshBasicMaterial, PlaneGeometry, RepeatWrapping } from "three";
import { blend, Sheet } from "../meshes";
import type { Court } from "../protocol";
import { Joinery } from "../room/joinery";

/** Metres. */
const LINE = 0.06;
const NET = { depth: 1, mesh: 0.1, overhang: 0.5, tape: 0.07 };
const POST_FROM_COURT = 0.8;
const ANTENNA = { above: 0.8, stripe: 0.1 };
const WHITE = "#fbfaf6";
const PADDING = "#27408b";

/** It lies about the origin, with its net along z = 0. */
export function makeCourt(court: Court): Group {
  return new Group().add(makeMarkings(court), makeRigging(court), makeMesh(court));
}

function makeMarkings({ width, length, colour }: Court): Mesh {
  const joinery = new Joinery();
  const paint = (across: number, along: number, shade: string, x: number, z: number, coat: number) =>
    joinery.add(new PlaneGeometry(across, along).rotateX(-Math.PI / 2), shade, [x, 0.002 * coat, z]);
  const attack = length / 6;
  paint(width, 2 * attack, blend(colour, "black", 0.1), 0, 0, 1);
  paint(width, LINE, WHITE, 0, 0, 2);
  for (const side of [-1, 1]) {
    paint(width, 2 * attack, colour, 0, 2 * side * attack, 1);
    // The lines belong to the court, so they lie inside it.
    paint(LINE, length, WHITE, (side * (width - LINE)) / 2, 0, 2);
    for (const z of [attack, length / 2]) paint(width, LINE, WHITE, 0, side * (z - LINE / 2), 2);
    for (let dash = 0; dash < 5; dash++) {
      const x = side * (width / 2 + 0.275 + 0.35 * dash);
      for (const end of [-1, 1]) paint(0.15, LINE, WHITE, x, end * (attack - LINE / 2), 2);
    }
  }
  return Object.assign(joinery.finish(), { receiveShadow: true });
}

/** Posts, cords, tapes and antennae. */
function makeRigging({ width, netHeight }: Court): Mesh {
  const joinery = new Joinery();
  const [span, posts, foot] = [width + 2 * NET.overhang, width + 2 * POST_FROM_COURT, netHeight - NET.depth];
  joinery.box([span, NET.tape, 0.02], WHITE, [0, netHeight - NET.tape, 0]);
  joinery.box([span, 0.05, 0.02], WHITE, [0, foot, 0]);
  for (const y of [foot + 0.02, netHeight - 0.03]) joinery.box([posts, 0.012, 0.012], "#33353c", [0, y, 0]);
  for (const side of [-1, 1]) {
    const [post, edge] = [(side * posts) / 2, (side * width) / 2];
    joinery.drum(0.052, 0.052, netHeight + 0.15, "#c9ccd4", [post, 0, 0]);
    joinery.drum(0.12, 0.12, 0.8 * netHeight, PADDING, [post, 0, 0]);
    for (const x of [edge, (side * span) / 2]) joinery.box([0.05, NET.depth, 0.016], WHITE, [x, foot, 0]);
    for (let stripe = 0; stripe < (NET.depth + ANTENNA.above) / ANTENNA.stripe - 0.5; stripe++) {
      const y = foot + stripe * ANTENNA.stripe;
      joinery.drum(0.016, 0.016, ANTENNA.stripe, stripe % 2 ? "#e0301e" : WHITE, [edge + side * 0.03, y, 0]);
    }
  }
  return Object.assign(joinery.finish(), { castShadow: true });
}

/** Painted, so that from afar its cords become a veil and do not flicker. */
function makeMesh({ width, netHeight }: Court): Mesh {
  const span = width + 2 * NET.overhang;
  const sheet = new Sheet(32, 32);
  Object.assign(sheet.pen, { strokeStyle: "#16171d", lineWidth: 3.4 });
  sheet.pen.strokeRect(0, 0, 32, 32);
  sheet.wrapS = sheet.wrapT = RepeatWrapping;
  sheet.repeat.set(span / NET.mesh, NET.depth / NET.mesh);
  const cords = new MeshBasicMaterial({ map: sheet, transparent: true, depthWrite: false, side: DoubleSide });
  cords.forceSinglePass = true;
  const mesh = new Mesh(new PlaneGeometry(span, NET.depth).translate(0, netHeight - NET.depth / 2, 0), cords);
  mesh.renderOrder = 1; // Over the marks on the floor and the pictures, which are as clear as it is.
  return mesh;
}
