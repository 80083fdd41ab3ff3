import { MathUtils } from "three";
import type { CouplingSample } from "../protocol";

export const PLOT_SECONDS = 60;
/** Seconds between samples beyond which a line is broken. */
const GAP = 2;

interface Series {
  colour: string;
  samples: CouplingSample[];
}

interface Axes {
  x(time: number): number;
  y(value: number): number;
}

/** Plots coupling from 0 to 1, up to now. The first series is bold, and its modes shade the background. */
export function drawPlot(canvas: HTMLCanvasElement, [lead, ...others]: Series[], now: number): void {
  // The hint keeps this small canvas off the GPU, which the figures need.
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen || !lead) return;
  // Setting the size also clears the canvas.
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const { width, height } = canvas;
  const stroke = height / 26;
  const axes: Axes = {
    x: (time) => (width - 2 * stroke) * (1 - (now - time) / PLOT_SECONDS),
    y: (value) => MathUtils.lerp(height - 2.5 * stroke, 2 * stroke, MathUtils.clamp(value, 0, 1)),
  };

  pen.fillStyle = "#ffffff0a";
  pen.fillRect(0, 0, axes.x(now), height);
  shadeModes(pen, lead.samples, axes, 1.3 * stroke);
  pen.lineJoin = pen.lineCap = "round";
  for (const series of others) drawLine(pen, series, axes, stroke / 2);
  drawLine(pen, lead, axes, stroke);

  const last = lead.samples.at(-1);
  if (last && last.value !== null) {
    pen.beginPath();
    pen.arc(axes.x(last.time), axes.y(last.value), 1.5 * stroke, 0, 2 * Math.PI);
    pen.fillStyle = "#ffffff";
    pen.fill();
  }
}

function shadeModes(
  pen: CanvasRenderingContext2D,
  samples: CouplingSample[],
  axes: Axes,
  strip: number,
): void {
  const style = getComputedStyle(pen.canvas);
  const { height } = pen.canvas;
  let start: number | undefined;
  samples.forEach(({ time, mode }, index) => {
    const next = samples[index + 1];
    const goesOn = next && next.time - time < GAP;
    start ??= Math.round(axes.x(time));
    if (goesOn && next.mode === mode) return;
    if (mode) {
      const length = Math.round(axes.x(goesOn ? next.time : time)) - start;
      pen.fillStyle = style.getPropertyValue(`--${mode}`);
      pen.globalAlpha = 0.2;
      pen.fillRect(start, 0, length, height);
      pen.globalAlpha = 1;
      pen.fillRect(start, height - strip, length, strip);
    }
    start = undefined;
  });
}

function drawLine(
  pen: CanvasRenderingContext2D,
  { colour, samples }: Series,
  axes: Axes,
  width: number,
): void {
  pen.beginPath();
  let previous = -Infinity;
  for (const { time, value } of samples) {
    if (value === null) continue;
    if (time - previous < GAP) pen.lineTo(axes.x(time), axes.y(value));
    else pen.moveTo(axes.x(time), axes.y(value));
    previous = time;
  }
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}
