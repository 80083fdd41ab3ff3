import { Box2, type Camera, Vector2, type Vector3 } from "three";
import { add, write } from "../../overlay/dom";
import type { Inhabitant } from "../protocol";

const SVG = "http://www.w3.org/2000/svg";
const HAND = "M5 9V3M8 8V1.5M11 8V2.5M13.6 10V5M5 9v2L2.4 8.4 6 14h5.5l2.1-4H5";
/** Metres from a tag down to the face. A tag that would cover an agent's turns faint. */
const FACE_BELOW = 0.25;
/** More would hide the crowd that they name. */
const MOST_SHOWN = 16;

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

  /** Where there is no room for all, the more important come first, and then the nearer. */
  show(bearers: Bearer[], own: string | null, camera: Camera, [width, height]: [number, number]): void {
    for (const [body, tag] of this.tags) {
      if (bearers.some(({ inhabitant }) => inhabitant.body === body)) continue;
      tag.element.remove();
      this.tags.delete(body);
    }
    const rank = ({ inhabitant, point }: Bearer) =>
      point.distanceTo(camera.position) - 1000 * importance(inhabitant, own);
    const onPage = (point: Vector3) => {
      const { x, y, z } = point.clone().project(camera);
      const isInView = Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) < 1;
      return isInView ? new Vector2(((1 + x) * width) / 2, ((1 - y) * height) / 2) : null;
    };
    const agents = bearers.filter(({ inhabitant }) => inhabitant.kind === "agent");
    const faces = agents.flatMap(({ point }) => onPage(point.clone().setY(point.y - FACE_BELOW)) ?? []);
    const taken: Box2[] = [];
    for (const { inhabitant, point } of bearers.toSorted((a, b) => rank(a) - rank(b))) {
      const tag = this.tags.get(inhabitant.body) ?? new Tag(this.layer);
      this.tags.set(inhabitant.body, tag);
      tag.describe(inhabitant, inhabitant.body === own, width + height);
      const box = tag.place(taken.length < MOST_SHOWN ? onPage(point) : null, taken);
      if (box) taken.push(box);
      const covers = (face: Vector2) => box && box.distanceToPoint(face) < tag.size.y / 3;
      tag.element.classList.toggle("faint", inhabitant.kind !== "agent" && faces.some(covers));
    }
  }

  remove(): void {
    this.layer.remove();
  }
}

class Tag {
  readonly element: HTMLElement;
  private readonly parts: Record<"name" | "note" | "points", HTMLElement>;
  readonly size = new Vector2();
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
  describe(inhabitant: Inhabitant, isOwn: boolean, scale: number): void {
    const { body, name, kind, away, handRaised, points, jersey } = inhabitant;
    const described = JSON.stringify([name, kind, away, handRaised, points, jersey, isOwn, scale]);
    if (described === this.described) return;
    this.described = described;
    const { element, parts } = this;
    Object.assign(element.dataset, { body, kind, own: isOwn, away, hand: handRaised });
    element.style.setProperty("--jersey", jersey ?? null);
    write(parts.name, name || body);
    write(parts.note, isOwn ? "you" : away ? "away" : kind === "simulated" ? "sim" : "");
    write(parts.points, points === null ? "" : String(points));
    this.size.set(element.offsetWidth, element.offsetHeight + 2);
  }

  /** Stands it on a point of the page or a little higher, in room that is not `taken`. Null if there is none. */
  place(foot: Vector2 | null, taken: Box2[]): Box2 | null {
    const {
      size,
      element: { style },
    } = this;
    const box =
      foot && findRoom(new Box2().setFromCenterAndSize(foot.setY(foot.y - size.y / 2), size), taken);
    style.visibility = box ? "" : "hidden";
    if (box) style.translate = `${Math.round(box.min.x)}px ${Math.round(box.min.y)}px`;
    return box;
  }
}

function importance({ body, kind, handRaised }: Inhabitant, own: string | null): number {
  if (body === own || kind === "agent") return 3;
  return handRaised ? 2 : Number(kind === "person");
}

/** It rises above one other at most, or nobody could tell whose it is. */
function findRoom(box: Box2, taken: Box2[]): Box2 | null {
  const obstacle = () => taken.find((other) => other.intersectsBox(box));
  const below = obstacle();
  if (below) box.translate(new Vector2(0, below.min.y - box.max.y - 0.5));
  return obstacle() ? null : box;
}
