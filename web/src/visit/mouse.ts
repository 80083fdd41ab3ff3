import { MathUtils } from "three";
import { find } from "../overlay/dom";
import type { Lens } from "../world/protocol";
import type { Motion } from "./protocol";

/** Pixels that a click may slip, and that a stick is pushed for full speed. */
const SLIP = 6;
const THROW = 90;
const LONG_PRESS_MILLISECONDS = 400;
const RIGHT_BUTTON = 2;
const MOST_PITCH = 1.2;
const ZOOM = { least: 0.3, most: 3 };

interface Press {
  x: number;
  y: number;
  time: number;
  /** Undecided until it moves. */
  use: "look" | "steer" | null;
}

/** Mouse and touch on the picture. A drag looks about, but steers after a long press or with the right button. */
export class Mouse {
  mayLook = false;
  maySteer = false;
  motion: Motion = [0, 0, 0];
  private readonly stick = find("#stick");
  private readonly pointers = new Map<number, PointerEvent>();
  private press: Press | null = null;

  constructor(
    private readonly canvas: HTMLElement,
    private readonly lens: Lens,
    onClick: (clientX: number, clientY: number) => void,
  ) {
    canvas.addEventListener("pointerdown", (event) => this.begin(event));
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("pointerup", (event) => {
      if (this.press?.use === null) onClick(event.clientX, event.clientY);
      this.end(event);
    });
    canvas.addEventListener("pointercancel", (event) => this.end(event));
    canvas.addEventListener("wheel", ({ deltaY }) => this.zoom(Math.exp(deltaY / 1000)), { passive: true });
    canvas.addEventListener("contextmenu", (event) => this.maySteer && event.preventDefault());
  }

  get isLooking(): boolean {
    return this.press?.use === "look";
  }

  private begin(event: PointerEvent): void {
    if (!this.mayLook) return;
    this.canvas.setPointerCapture(event.pointerId);
    this.release();
    this.pointers.set(event.pointerId, event);
    if (this.pointers.size > 1) return;
    this.press = { x: event.clientX, y: event.clientY, time: event.timeStamp, use: null };
    if (event.button === RIGHT_BUTTON) this.press.use = this.maySteer ? "steer" : "look";
  }

  private move(event: PointerEvent): void {
    const { press, pointers } = this;
    const before = pointers.get(event.pointerId);
    if (!before) return;
    const other = [...pointers.values()].find((each) => each !== before);
    pointers.set(event.pointerId, event);
    if (other) this.zoom(gap(before, other) / gap(event, other));
    if (!press) return;
    const [right, down] = [event.clientX - press.x, event.clientY - press.y];
    if (!press.use && Math.hypot(right, down) > SLIP) {
      press.use = this.maySteer && event.timeStamp - press.time > LONG_PRESS_MILLISECONDS ? "steer" : "look";
    }
    if (press.use === "look") this.look(event.clientX - before.clientX, event.clientY - before.clientY);
    if (press.use === "steer") {
      this.motion = [push(-down), 0, push(-right)];
      this.stick.hidden = false;
      this.stick.style.translate = `${press.x}px ${press.y}px`;
    }
  }

  private end({ pointerId }: PointerEvent): void {
    this.pointers.delete(pointerId);
    this.release();
  }

  private release(): void {
    this.press = null;
    this.motion = [0, 0, 0];
    this.stick.hidden = true;
  }

  private look(right: number, down: number): void {
    const { lens } = this;
    const radiansPerPixel = Math.PI / Math.max(this.canvas.clientWidth, this.canvas.clientHeight);
    lens.yaw = MathUtils.euclideanModulo(lens.yaw - right * radiansPerPixel + Math.PI, 2 * Math.PI) - Math.PI;
    lens.pitch = MathUtils.clamp(lens.pitch - down * radiansPerPixel, -MOST_PITCH, MOST_PITCH);
  }

  private zoom(factor: number): void {
    if (this.mayLook) this.lens.zoom = MathUtils.clamp(this.lens.zoom * factor, ZOOM.least, ZOOM.most);
  }
}

function gap(a: PointerEvent, b: PointerEvent): number {
  return Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY));
}

function push(pixels: number): number {
  return Math.abs(pixels) > SLIP ? MathUtils.clamp(pixels / THROW, -1, 1) : 0;
}
