/** Clothes and hair, cut for the figure of `figure/shapes.ts` and measured as it is. */
import { type BufferGeometry, SphereGeometry } from "three";
import { onSkull } from "../../figure/head";
import { Loft, type Section } from "../../figure/loft";
import { ANKLE, HAIR, SHIRT, SLEEVE } from "../../figure/shapes";

export const TROUSER_LEG: Section[] = [
  [-0.78, 0.03, 0.03],
  [-0.795, 0.048, 0.053],
  [-0.77, 0.049, 0.054],
  [-0.56, 0.06, 0.066, -0.006],
  [-0.472, 0.061, 0.064, -0.002],
  [-0.42, 0.062, 0.065, 0.002],
  [-0.368, 0.065, 0.069, 0.002],
  [-0.26, 0.075, 0.082, 0.005],
  [-0.13, 0.084, 0.092, 0.004],
  [-0.02, 0.079, 0.094, -0.003],
  [0.04, 0.064, 0.08, -0.004],
  [0.07, 0, 0],
];

export const SHORTS: Section[] = [
  [-0.225, 0.06, 0.06],
  [-0.24, 0.083, 0.089, 0.005],
  [-0.13, 0.088, 0.096, 0.004],
  ...TROUSER_LEG.slice(-3),
];

export const KNEE_PAD: Section[] = [
  [-0.5, 0.056, 0.06, -0.005],
  [-0.472, 0.06, 0.064],
  [-0.42, 0.062, 0.067, 0.006],
  [-0.385, 0.058, 0.061, 0.003],
];

export const SOCK: Section[] = [
  ...ANKLE.slice(0, -1),
  [-0.735, 0.039, 0.041],
  [-0.68, 0.045, 0.048, -0.002],
  [-0.675, 0.036, 0.038],
];

export const LONG_SLEEVE: Section[] = [
  [-0.495, 0.02, 0.02],
  [-0.505, 0.033, 0.035],
  [-0.48, 0.036, 0.038],
  [-0.37, 0.045, 0.047],
  [-0.312, 0.046, 0.047],
  [-0.28, 0.046, 0.047],
  [-0.248, 0.047, 0.049],
  [-0.16, 0.051, 0.051],
  [-0.09, 0.048, 0.048],
];

/** A sleeve without its hem, which runs into the long one. */
export const SHOULDER: Section[] = [[-0.19, 0.046, 0.046], ...SLEEVE.slice(2)];

export const COLLAR: Section[] = [
  [0.55, 0.082, 0.07, -0.006],
  [0.572, 0.07, 0.066, -0.007],
  [0.592, 0.058, 0.058, -0.008],
  [0.585, 0.04, 0.04, -0.008],
];

/** The strip of shirt between the fronts of an open jacket. */
export const SHIRT_FRONT: Section[] = SHIRT.slice(1, -1).map(([y, , halfDepth, forward = 0]) => [
  y,
  0.016 + 0.13 * y * y,
  halfDepth / 2,
  forward + halfDepth / 2 + 0.004,
]);

export const BADGE: Section[] = [
  [0.372, 0, 0, 0.116],
  [0.374, 0.028, 0.008, 0.116],
  [0.41, 0.028, 0.008, 0.113],
  [0.412, 0, 0, 0.113],
];

const CROWN: Section[] = [
  [0.04, 0.1, 0.083, -0.028],
  [0.11, 0.096, 0.092, -0.02],
  [0.165, 0.062, 0.07, -0.012],
];
const BOB: Section[] = [[-0.025, 0.04, 0.03, -0.03], [-0.022, 0.09, 0.068, -0.03], ...CROWN];
const LONG: Section[] = [
  [-0.17, 0, 0, -0.1],
  [-0.15, 0.075, 0.025, -0.098],
  [-0.05, 0.094, 0.058, -0.058],
  ...CROWN,
];
const PONYTAIL: Section[] = [
  [-0.09, 0, 0, -0.125],
  [-0.02, 0.024, 0.022, -0.135],
  [0.07, 0.034, 0.03, -0.14],
  [0.125, 0.022, 0.026, -0.118],
  [0.14, 0, 0, -0.1],
];

const cap = () => onSkull(HAIR, 20);
const ball = (radius: number) => new SphereGeometry(radius, 16, 10);

export const HAIRSTYLES = {
  short: () => [cap()],
  bob: () => [cap(), new Loft(BOB)],
  curls: () => [cap(), ball(0.114).translate(0, 0.112, -0.028)],
  ponytail: () => [cap(), new Loft(PONYTAIL, { sides: 8 })],
  quiff: () => [cap(), ball(0.06).scale(1.1, 0.55, 1).translate(0.008, 0.175, 0.045)],
  long: () => [cap(), new Loft(LONG)],
  bun: () => [cap(), ball(0.046).translate(0, 0.185, -0.088)],
} satisfies Record<string, () => BufferGeometry[]>;

export type Hairstyle = keyof typeof HAIRSTYLES;
