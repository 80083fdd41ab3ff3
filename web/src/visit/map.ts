import { MathUtils } from "three";
import { add, draw, find, spaced } from "../overlay/dom";
import type { Court, Inhabitant, Layout, Spot, WorldUpdate } from "../world/protocol";
import type { Send } from "./protocol";

/** Metres, like all of the map. Its right is +X and its bottom +Z. */
const MARGIN = 0.3;
const SEAT = 0.55;
const LEAST_DRAG = 0.5;
/** It points along +Z. */
const PERSON = "M0 .42L.22 .1A.24 .24 0 1 0 -.22 .1Z";
const WIDE_WINDOW = "(width >= 720px) and (height >= 500px)";

/** The world from above. A click sends one there, and a drag gives the facing too. */
export class WorldMap {
  private readonly button = find("#chart");
  private readonly box = find("#map");
  private readonly picture = find<HTMLElement & SVGSVGElement>("svg", this.box);
  private readonly places = find("details", this.box);
  private readonly room = draw(this.picture, "g", {});
  private readonly crowd = draw(this.picture, "g", {});
  private readonly ball = draw(this.picture, "circle", { class: "ball", r: 0.32 });
  private readonly arrow = draw(this.picture, "path", { class: "arrow" });
  private readonly seats = new Map<string, SVGElement>();
  private layout: Layout | undefined;
  private isOpen = matchMedia(WIDE_WINDOW).matches;
  private pressed: Spot | null = null;

  constructor(private readonly send: Send) {
    const { picture, places } = this;
    this.button.onclick = () => {
      this.isOpen = !this.isOpen;
    };
    picture.onpointerdown = (event) => {
      if (places.hidden || event.button !== 0) return;
      picture.setPointerCapture(event.pointerId);
      this.pressed = this.spotOf(event);
    };
    picture.onpointermove = (event) => {
      if (this.pressed) this.arrow.setAttribute("d", `M${this.pressed}L${this.spotOf(event)}`);
    };
    picture.onpointerup = (event) => this.pressed && this.goTo(this.pressed, this.spotOf(event));
    picture.onlostpointercapture = () => {
      this.pressed = null;
      this.arrow.removeAttribute("d");
    };
  }

  arrange(layout: Layout): void {
    const { room, seats } = this;
    this.layout = layout;
    const [xs, zs] = [layout.floor.map(([x]) => x), layout.floor.map(([, z]) => z)];
    const [left, top] = [Math.min(...xs) - MARGIN, Math.min(...zs) - MARGIN];
    const size = [Math.max(...xs) + MARGIN - left, Math.max(...zs) + MARGIN - top];
    this.picture.setAttribute("viewBox", `${left} ${top} ${size.join(" ")}`);
    room.replaceChildren();
    seats.clear();
    draw(room, "polygon", { class: "floor", points: layout.floor.join(" ") });
    if (layout.court) drawCourt(room, layout.court);
    for (const { start, end, thickness } of layout.walls) {
      draw(room, "path", { class: "wall", d: `M${start}L${end}`, "stroke-width": thickness });
    }
    for (const { at, facing, width, depth } of layout.obstacles)
      rectangle(room, "thing", at, facing, width, depth);
    for (const { name, at, facing } of layout.seats)
      seats.set(name, rectangle(room, "seat", at, facing, SEAT, SEAT));
    const places = find("div", this.places);
    places.replaceChildren();
    for (const { name, at, facing } of layout.places) {
      add(places, "button", "", spaced(name)).onclick = () => {
        this.places.removeAttribute("open");
        find("summary", this.places).focus();
        this.send({ errand: "go", spot: at, facing: facing % 360 });
      };
    }
  }

  show(world: WorldUpdate | undefined, body: string | null): void {
    this.button.hidden = !world;
    this.button.ariaExpanded = String(this.isOpen);
    this.box.hidden = !(world && this.isOpen);
    this.places.hidden = !body;
    if (!world || !this.isOpen) return;
    for (const [name, seat] of this.seats) seat.dataset.state = world.seats[name] ?? "free";
    this.ball.style.display = world.ball ? "" : "none";
    if (world.ball) this.ball.setAttribute("transform", placed([world.ball.at[0], world.ball.at[2]], 0));
    const marks = this.crowd.children as HTMLCollectionOf<SVGElement>;
    while (marks.length > world.inhabitants.length) this.crowd.lastElementChild?.remove();
    const ownLast = world.inhabitants.toSorted((a, b) => Number(a.body === body) - Number(b.body === body));
    ownLast.forEach((each, index) => {
      mark(marks[index] ?? draw(this.crowd, "path", { d: PERSON }), each, each.body === body);
    });
  }

  private spotOf({ clientX, clientY }: PointerEvent): Spot {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.picture.getScreenCTM()?.inverse());
    return [x, y];
  }

  private goTo(spot: Spot, towards: Spot): void {
    const [x, z] = [towards[0] - spot[0], towards[1] - spot[1]];
    const gap = ({ at }: { at: Spot }) => Math.hypot(at[0] - spot[0], at[1] - spot[1]);
    const seat = this.layout?.seats.toSorted((a, b) => gap(a) - gap(b))[0];
    if (Math.hypot(x, z) > LEAST_DRAG)
      this.send({ errand: "go", spot, facing: MathUtils.radToDeg(Math.atan2(x, z)) });
    else if (seat && gap(seat) < 0.7 * SEAT) this.send({ errand: "sit", seat: seat.name });
    else this.send({ errand: "go", spot });
  }
}

function drawCourt(parent: Element, { width, length }: Court): void {
  rectangle(parent, "court", [0, 0], 0, width, length);
  draw(parent, "path", { class: "net", d: `M${-width / 2 - MARGIN} 0H${width / 2 + MARGIN}` });
}

function placed(at: Spot, facing: number): string {
  return `translate(${at}) rotate(${-facing})`;
}

function rectangle(
  parent: Element,
  kind: string,
  at: Spot,
  facing: number,
  width: number,
  height: number,
): SVGElement {
  const corner = { x: -width / 2, y: -height / 2 };
  return draw(parent, "rect", {
    class: kind,
    ...corner,
    width,
    height,
    rx: 0.08,
    transform: placed(at, facing),
  });
}

function mark(
  element: SVGElement,
  { body, kind, away, at, facing, jersey }: Inhabitant,
  isOwn: boolean,
): void {
  element.style.fill = jersey ?? "";
  element.toggleAttribute("data-player", Boolean(jersey));
  element.setAttribute("class", `inhabitant ${isOwn ? "own" : kind}${away ? " away" : ""}`);
  element.setAttribute("data-body", body);
  element.setAttribute("transform", placed(at, facing));
}
