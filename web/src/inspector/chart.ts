import { add, write } from "../overlay/dom";
import type { Point } from "../protocol";

const SECONDS = 20;
const TIME_TICK = 5;
/** Seconds without a point after which a line is broken, and its last value is no longer the present one. */
const GAP = 0.75;
const GRID = "#ffffff1c";

interface Line {
  points: Point[];
  reading: HTMLElement;
}

/** One feature over the last seconds, with its name and present values beside it. */
export class Chart {
  private readonly canvas: HTMLCanvasElement;
  private readonly readings: HTMLElement;
  private lines = new Map<string, Line>();

  constructor(
    readonly figure: HTMLElement,
    feature: string,
    onRemove: () => void,
  ) {
    this.canvas = add(figure, "canvas");
    Object.assign(this.canvas, { role: "img", ariaLabel: `${feature} over the last ${SECONDS} seconds` });
    const caption = add(figure, "figcaption");
    add(caption, "b", "", feature).title = feature;
    Object.assign(add(caption, "button", "", "×"), { ariaLabel: `Remove ${feature}`, onclick: onRemove });
    this.readings = add(caption, "p");
  }

  get bodies(): string[] {
    return [...this.lines.keys()];
  }

  set bodies(bodies: string[]) {
    this.readings.replaceChildren();
    const line = (body: string) => ({
      points: this.lines.get(body)?.points ?? [],
      reading: add(this.readings, "span"),
    });
    this.lines = new Map(bodies.map((body) => [body, line(body)]));
  }

  extend(body: string, points: Point[], isWhole: boolean, now: number): void {
    const line = this.lines.get(body);
    if (line)
      line.points = [...(isWhole ? [] : line.points), ...points].filter(([time]) => now - time <= SECONDS);
  }

  draw(now: number, colourOf: (body: string) => string, hasTimeAxis: boolean): void {
    for (const [body, { points, reading }] of this.lines) {
      const [time, value] = points.at(-1) ?? [now, null];
      reading.style.color = colourOf(body);
      write(reading, `${body} ${value === null || now - time > GAP ? "–" : figures(value)}`);
    }
    const { canvas } = this;
    // The hint keeps this canvas off the GPU, which the figures need.
    const pen = canvas.getContext("2d", { willReadFrequently: true });
    if (!pen) return;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    const { fontSize, fontFamily, color } = getComputedStyle(canvas);
    const em = Number.parseFloat(fontSize);
    const [left, right, top, bottom] = [
      4 * em,
      width - 0.3 * em,
      0.6 * em,
      height - (hasTimeAxis ? 1.8 : 0.6) * em,
    ];
    const values = [...this.lines.values()].flatMap(({ points }) =>
      points.flatMap(([, value]) => value ?? []),
    );
    const ticks = ticksOver(values, Math.max(2, (bottom - top) / (2.2 * em)));
    const [least = 0, most = 1] = [ticks[0], ticks.at(-1)];
    const x = (time: number) => right - ((right - left) * (now - time)) / SECONDS;
    const y = (value: number) => bottom - ((bottom - top) * (value - least)) / (most - least);
    const label = (text: string, atX: number, atY: number, textAlign: CanvasTextAlign) => {
      Object.assign(pen, { fillStyle: color, textAlign }).fillText(text, atX, atY);
      pen.fillStyle = GRID;
    };

    Object.assign(pen, { font: `${fontSize} ${fontFamily}`, textBaseline: "middle", fillStyle: "#ffffff08" });
    pen.fillRect(left, top, right - left, bottom - top);
    for (const tick of ticks) {
      const hasRoom = (bottom - top) / (ticks.length - 1) > 1.3 * em || tick === least || tick === most;
      if (hasRoom) label(tickText(tick), left - em / 2, y(tick), "right");
      pen.fillRect(left, Math.round(y(tick)), right - left, 1);
    }
    for (let ago = 0; ago <= SECONDS; ago += TIME_TICK) {
      if (hasTimeAxis)
        label(ago ? `−${ago} s` : "now", x(now - ago), bottom + 1.1 * em, ago ? "center" : "right");
      pen.fillRect(Math.round(x(now - ago)), top, 1, bottom - top);
    }
    Object.assign(pen, { lineWidth: em / 6.5, lineJoin: "round" });
    for (const [body, { points }] of this.lines) {
      pen.beginPath();
      let previous = -Infinity;
      for (const [time, value] of points) {
        if (value !== null) pen[time - previous < GAP ? "lineTo" : "moveTo"](x(time), y(value));
        previous = value === null ? -Infinity : time;
      }
      pen.strokeStyle = colourOf(body);
      pen.stroke();
    }
  }
}

/** About `count` round steps that enclose the values. They change rarely, so the plot holds still. */
function ticksOver(values: number[], count: number): number[] {
  const [least, most] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const span = Math.max(most - least, Math.abs(most) / 100, 1e-3);
  const power = 10 ** Math.floor(Math.log10(span / count));
  const step = power * ([1, 2, 5].find((each) => each * power >= span / count) ?? 10);
  const first = Math.floor(least / step);
  const steps = Math.max(1, Math.ceil(most / step) - first);
  return Array.from({ length: steps + 1 }, (_, index) => (first + index) * step);
}

function tickText(value: number): string {
  const round = Number(value.toPrecision(6));
  return (Math.abs(round) < 1e5 ? String(round) : round.toExponential()).replace("-", "−");
}

function figures(value: number): string {
  const size = Math.abs(value);
  return value.toFixed(size >= 100 ? 0 : size >= 1 ? 2 : 3).replace("-", "−");
}
