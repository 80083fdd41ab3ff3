import { find } from "../overlay/dom";
import type { VisitUpdate } from "./protocol";

const DWELL_SECONDS = 1;
/** Pixels by which a hand may miss its target. It must stray further to leave one. */
const REACH = 28;
const GRIP = 14;
const TARGETS = "button:enabled, summary, label:has(input[type=checkbox])";

type Pixel = { x: number; y: number };

/** A cursor that follows a raised hand, and presses what it dwells on. */
export class HandCursor {
  private readonly cursor = find("#hand");
  private target: HTMLElement | undefined;
  private since = 0;
  /** Where it has pressed. Whatever is there now is not pressed until it has left. */
  private spent: DOMRect | null = null;

  follow(pointer: VisitUpdate["pointer"], now: number): void {
    this.cursor.hidden = !pointer;
    const at = pointer && { x: pointer.x * innerWidth, y: pointer.y * innerHeight };
    if (!at || (this.spent && distance(at, this.spent) > REACH)) this.spent = null;
    this.aim(at ? this.choose(at) : undefined, now);
    if (!at) return;
    const { target } = this;
    const share = target ? (now - this.since) / DWELL_SECONDS : 0;
    this.cursor.style.translate = `${at.x}px ${at.y}px`;
    this.cursor.style.setProperty("--share", String(share));
    if (!target || share < 1) return;
    this.spent = target.getBoundingClientRect();
    target.click();
    this.aim(undefined, now);
  }

  private aim(target: HTMLElement | undefined, now: number): void {
    if (target === this.target) return;
    this.target?.classList.remove("aimed");
    target?.classList.add("aimed");
    [this.target, this.since] = [target, now];
  }

  private choose(at: Pixel): HTMLElement | undefined {
    if (this.spent && distance(at, this.spent) <= GRIP) return undefined;
    const near = [...document.querySelectorAll<HTMLElement>(TARGETS)]
      .map((element) => ({ element, box: element.getBoundingClientRect() }))
      .map((each) => ({ ...each, gap: distance(at, each.box) - (each.element === this.target ? GRIP : 0) }))
      .filter(({ element, box, gap }) => gap <= REACH && isUncovered(element, box))
      .toSorted((a, b) => a.gap - b.gap)[0];
    // Just beside what it has pressed, that is still the nearest.
    return near && !(this.spent && distance(middle(near.box), this.spent) === 0) ? near.element : undefined;
  }
}

function distance({ x, y }: Pixel, { left, right, top, bottom }: DOMRect): number {
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

function middle({ x, y, width, height }: DOMRect): Pixel {
  return { x: x + width / 2, y: y + height / 2 };
}

function isUncovered(element: HTMLElement, box: DOMRect): boolean {
  const { x, y } = middle(box);
  return element.contains(document.elementFromPoint(x, y));
}
