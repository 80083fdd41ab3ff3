import { Box2, type Camera, Vector2, type Vector3 } from "three";
import { add, write } from "../../overlay/dom";
import type { Inhabitant } from "../protocol";

const SVG = "http://www.w3.org/2000/svg";
const HAND = "M5 9V3M8 8V1.5M11 8V2.5M13.6 10V5M5 9v2L2.4 8.4 6 14h5.5l2.1-4H5";
/** How many others a tag may rise above, before it gives way to them. */
const MOST_LIFTS = 2;

/** Somebody to name, and the point over their head. */
export interface Bearer {
  inhabitant: Inhabitant;
  point: Vector3;
}

/** The names over people's heads. They are text on the page, so they are sharp however coarse the picture is. */
export class Tags {
  private readonly layer = Object.assign(document.createElement("div"), { id: "tags" });
  private readonly tags = new Map<string, Tag>();

  constructor(canvas: HTMLCanvasElement) {
    canvas.after(this.layer);
  }

  /** Where tags would overlap, one's own, raised hands and agents come first, and then the nearest. */
  show(bearers: Bearer[], own: string | null, camera: Camera, [width, height]: [number, number]): void {
    for (const [body, tag] of this.tags) {
      if (bearers.some(({ inhabitant }) => inhabitant.body === body)) continue;
      tag.element.remove();
      this.tags.delete(body);
    }
    const rank = ({ inhabitant: { body, handRaised, kind }, point }: Bearer) =>
      point.distanceTo(camera.position) - (body === own || handRaised || kind === "agent" ? 1000 : 0);
    const taken: Box2[] = [];
    for (const { inhabitant, point } of bearers.toSorted((a, b) => rank(a) - rank(b))) {
      const tag = this.tags.get(inhabitant.body) ?? new Tag(this.layer);
      this.tags.set(inhabitant.body, tag);
      tag.describe(inhabitant, inhabitant.body === own, width + height);
      const { x, y, z } = point.clone().project(camera);
      const isInView = Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) < 1;
      tag.place(isInView ? new Vector2(((1 + x) * width) / 2, ((1 - y) * height) / 2) : null, taken);
    }
  }

  remove(): void {
    this.layer.remove();
  }
}

class Tag {
  readonly element: HTMLElement;
  private readonly parts: Record<"name" | "note" | "points", HTMLElement>;
  private readonly size = new Vector2();
  private described = "";

  constructor(layer: HTMLElement) {
    this.element = add(layer, "p", "name-tag");
    const hand = this.element.appendChild(document.createElementNS(SVG, "svg"));
    hand.setAttribute("viewBox", "0 0 16 16");
    hand.setAttribute("aria-label", "hand raised");
    hand.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", HAND);
    this.parts = {
      name: add(this.element, "bdi"),
      note: add(this.element, "small"),
      points: add(this.element, "b"),
    };
  }

  /** Measuring is slow, so it is done only when the text or the window's size has changed. */
  describe({ body, name, kind, away, handRaised, points }: Inhabitant, isOwn: boolean, scale: number): void {
    const described = JSON.stringify([name, kind, away, handRaised, points, isOwn, scale]);
    if (described === this.described) return;
    this.described = described;
    const { element, parts } = this;
    Object.assign(element.dataset, { body, kind, own: isOwn, away, hand: handRaised });
    write(parts.name, name || body);
    write(parts.note, isOwn ? "you" : away ? "away" : kind === "simulated" ? "simulated" : "");
    write(parts.points, points === null ? "" : String(points));
    this.size.set(element.offsetWidth, element.offsetHeight + 2);
  }

  /** Stands it on a point of the page or a little higher, in room that is not yet `taken`. */
  place(foot: Vector2 | null, taken: Box2[]): void {
    const { size, element } = this;
    const box = foot && new Box2().setFromCenterAndSize(foot.setY(foot.y - size.y / 2), size);
    const obstacle = () => box && taken.find((other) => other.intersectsBox(box));
    for (let lifts = 0, other = obstacle(); box && other && lifts < MOST_LIFTS; lifts++, other = obstacle()) {
      box.translate(new Vector2(0, other.min.y - box.max.y - 0.5));
    }
    const isShown = box !== null && !obstacle();
    element.style.visibility = isShown ? "" : "hidden";
    if (!isShown) return;
    taken.push(box);
    element.style.translate = `${Math.round(box.min.x)}px ${Math.round(box.min.y)}px`;
  }
}
