import type { Advice, CameraUpdate } from "../protocol";

/** Frames a second below which quick movements are missed. */
export const LOW_RATE = 15;

const ADVICE: Record<Advice, string> = {
  step_in: "Step into view. I cannot see you",
  show_feet: "Step back, I cannot see your feet",
  show_head: "Step back or tilt the camera up, I cannot see your head",
  move_to_middle: "Move towards the middle",
  come_closer: "Come closer",
  more_light: "It is too dark. Turn on a light",
};

/** Chains of indices into the 15 joints. */
const LIMBS = [
  [0, 1, 2],
  [5, 4, 3, 1, 6, 7, 8],
  [11, 10, 9, 2, 12, 13, 14],
];

/** What the person should do to be seen better. Empty if nothing. */
export function guidance(status: CameraUpdate | null): string {
  return status?.on && status.advice ? ADVICE[status.advice] : "";
}

/** Draws the tracked joints on a canvas that lies over the picture. */
export function drawJoints(canvas: HTMLCanvasElement, points: CameraUpdate["points"], colour: string): void {
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const { width, height } = canvas;
  pen.clearRect(0, 0, width, height);
  pen.beginPath();
  for (const limb of LIMBS) {
    let isDown = false;
    for (const point of limb.map((joint) => points[joint])) {
      if (point) pen[isDown ? "lineTo" : "moveTo"](point[0] * width, point[1] * height);
      isDown = Boolean(point);
    }
  }
  pen.lineWidth = Math.max(width, height) / 110;
  pen.lineCap = pen.lineJoin = "round";
  pen.strokeStyle = colour;
  pen.stroke();
}
