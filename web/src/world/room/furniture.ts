import { SphereGeometry, TorusKnotGeometry } from "three";
import { Chance } from "../../chance";
import { blend } from "../meshes";
import type { Obstacle, Seat } from "../protocol";
import type { Joinery } from "./joinery";

type Maker = (joinery: Joinery, obstacle: Obstacle, chance: Chance) => void;

const STONE = "#f3f0ea";
const TIMBER = "#8a6240";
const IRON = "#2e3036";
const BOOKS = ["#a8443a", "#35587f", "#d9b24c", "#3f7358", "#e9e1cf", "#4b4058", "#c9793f"];
const LEAVES = ["#3f7a45", "#4f9150", "#2f6540", "#68a257"];
const CORNERS = [-1, 1].flatMap((x) => [-1, 1].map((z) => [x, z] as const));
const VASE: [number, number][] = [
  [0.45, 0],
  [0.62, 0.12],
  [1, 0.52],
  [0.78, 0.72],
  [0.36, 0.85],
  [0.48, 1],
  [0.3, 0.94],
  [0, 0.85],
];

const box: Maker = (joinery, { width, depth, height, colour }) => {
  joinery.rounded([0.96 * width, 0.9 * height, 0.96 * depth], colour);
  joinery.rounded([width, 0.16 * height, depth], blend(colour, "white", 0.15), [0, 0.84 * height, 0]);
};

const table: Maker = (joinery, { width, depth, height, colour }) => {
  const under = blend(colour, "black", 0.2);
  joinery.rounded([width, 0.06 * height, depth], colour, [0, 0.94 * height, 0]);
  joinery.box([0.86 * width, 0.1 * height, 0.82 * depth], under, [0, 0.84 * height, 0]);
  for (const [x, z] of CORNERS) {
    joinery.drum(0.02, 0.035, 0.94 * height, under, [0.43 * x * width, 0, 0.41 * z * depth]);
  }
};

const desk: Maker = (joinery, { width, depth, height, colour }) => {
  joinery.box([0.94 * width, 0.95 * height, 0.86 * depth], blend(colour, "black", 0.25));
  joinery.rounded([width, 0.05 * height, depth], STONE, [0, 0.95 * height, 0]);
  const slats = Math.min(Math.ceil(width / 0.09), 60);
  for (let slat = 0; slat < slats; slat++) {
    const x = ((slat + 0.5) / slats - 0.5) * 0.94 * width;
    joinery.box([(0.65 * width) / slats, 0.88 * height, 0.92 * depth], colour, [x, 0.07 * height, 0]);
  }
  const lamp = 0.34 * width;
  joinery.drum(0.06, 0.06, 0.02, IRON, [lamp, height, 0]);
  joinery.drum(0.01, 0.01, 0.25, IRON, [lamp, height, 0]);
  joinery.drum(0.12, 0.07, 0.15, "#ffe9b8", [lamp, height + 0.22, 0]);
  for (const [index, cover] of BOOKS.slice(0, 3).entries()) {
    joinery.box([0.24 - 0.02 * index, 0.025, 0.17], cover, [-0.25 * width, height + 0.025 * index, 0]);
  }
};

const plinth: Maker = (joinery, { width, depth, height, colour }) => {
  joinery.box([0.9 * width, 0.05 * height, 0.9 * depth], blend(colour, "black", 0.5));
  joinery.box([width, 0.95 * height, depth], colour, [0, 0.05 * height, 0]);
};

const sculpture: Maker = (joinery, obstacle, chance) => {
  const { width, depth, height, colour } = obstacle;
  plinth(joinery, { ...obstacle, height: 0.5 * height, colour: STONE }, chance);
  const knot = new TorusKnotGeometry(0.27, 0.075, 96, 10).center().scale(width, 0.5 * height, 1.4 * depth);
  joinery.add(knot, colour, [0, 0.76 * height, 0]);
  joinery.drum(0.02, 0.02, 0.1 * height, IRON, [0, 0.5 * height, 0]);
  joinery.box([0.4 * width, 0.015 * height, 0.4 * depth], IRON, [0, 0.5 * height, 0]);
};

const vase: Maker = (joinery, obstacle, chance) => {
  const { width, depth, height, colour } = obstacle;
  plinth(joinery, { ...obstacle, height: 0.6 * height, colour: STONE }, chance);
  const radius = 0.38 * Math.min(width, depth);
  joinery.turned(VASE, radius, 0.4 * height, colour, [0, 0.6 * height, 0]);
  joinery.drum(radius, 1.02 * radius, 0.02 * height, STONE, [0, 0.795 * height, 0]);
};

const plant: Maker = (joinery, { width, depth, height, colour }, chance) => {
  const [radius, pot] = [Math.min(width, depth) / 2, 0.27 * height];
  joinery.drum(0.52 * radius, 0.72 * radius, pot, colour);
  joinery.drum(0.64 * radius, 0.64 * radius, 0.004, "#3b2c22", [0, pot, 0]);
  joinery.drum(0.02, 0.008, 0.6 * height, "#5b4630", [0, pot, 0]);
  const leaves = 44;
  for (let leaf = 0; leaf < leaves; leaf++) {
    const up = leaf / leaves;
    const length = radius * chance.between(1, 1.35) * (1 - 0.3 * up);
    const shape = new SphereGeometry(0.5, 6, 4)
      .translate(0, 0.6, 0)
      .scale(0.45 * length, length, 0.05 * length)
      .rotateX(1.35 - up + chance.between(-0.25, 0.25))
      .rotateY(2.4 * leaf);
    joinery.add(shape, chance.pick(LEAVES), [0, height * (0.36 + 0.5 * up), 0]);
  }
};

const column: Maker = (joinery, { width, depth, height, colour }) => {
  const radius = Math.min(width, depth) / 2;
  joinery.drum(0.8 * radius, 0.7 * radius, height, colour);
  for (const y of [0, 0.965]) joinery.box([width, 0.036 * height, depth], colour, [0, y * height, 0]);
  for (const y of [0.035, 0.945])
    joinery.drum(0.92 * radius, 0.92 * radius, 0.02 * height, colour, [0, y * height, 0]);
};

const shelf: Maker = (joinery, { width, depth, height, colour }, chance) => {
  const rows = Math.min(Math.ceil(height / 0.4), 10);
  const [pitch, end] = [(height - 0.03) / rows, width / 2 - 0.04];
  joinery.box([width - 0.01, height - 0.01, 0.02], blend(colour, "black", 0.35), [0, 0, 0.005 - depth / 2]);
  for (const side of [-1, 1]) joinery.box([0.03, height, depth], colour, [side * (width / 2 - 0.015), 0, 0]);
  for (let row = 0; row <= rows; row++) {
    joinery.box([width - 0.06, 0.03, depth], colour, [0, row * pitch, 0]);
    for (let x = -end; row < rows; ) {
      // A long shelf has thicker books, so that their number stays bounded.
      const thickness = chance.between(0.03, 0.065) * Math.max(1, width / 3);
      x += thickness;
      if (x > end) break;
      const at: [number, number, number] = [x - thickness / 2, row * pitch + 0.03, 0];
      joinery.box([0.92 * thickness, pitch * chance.between(0.55, 0.8), 0.7 * depth], chance.pick(BOOKS), at);
      if (chance.happens(0.08)) x += 0.2;
    }
  }
};

const MAKERS = new Map(Object.entries({ table, desk, plinth, sculpture, vase, plant, column, shelf }));

export function buildObstacle(joinery: Joinery, obstacle: Obstacle): void {
  joinery.moveTo(obstacle.at, obstacle.facing);
  (MAKERS.get(obstacle.kind) ?? box)(joinery, obstacle, new Chance(obstacle.name));
}

export function buildSeat(joinery: Joinery, { kind, at, facing, height, colour }: Seat): void {
  joinery.moveTo(at, facing);
  const [frame, spread] = [height - 0.09, kind === "stool" ? 0.12 : 0.18];
  for (const [x, z] of CORNERS) joinery.drum(0.014, 0.022, frame, TIMBER, [x * spread, 0, z * spread]);
  if (kind === "stool") {
    joinery.drum(0.19, 0.2, 0.035, TIMBER, [0, frame, 0]);
    joinery.drum(0.205, 0.19, 0.055, colour, [0, height - 0.055, 0]);
    return;
  }
  joinery.box([0.41, 0.035, 0.41], TIMBER, [0, frame, 0]);
  joinery.rounded([0.44, 0.06, 0.44], colour, [0, height - 0.06, 0]);
  for (const x of [-spread, spread]) joinery.drum(0.02, 0.014, 0.42, TIMBER, [x, frame, -0.215]);
  joinery.rounded([0.44, 0.25, 0.05], colour, [0, height + 0.15, -0.195]);
}
