import {
  Box2,
  CanvasTexture,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  type Ray,
  Raycaster,
  SRGBColorSpace,
  Vector2,
  Vector3,
} from "three";
import { easing, Y } from "../maths";
import type { Choice, Note } from "./notes";
import type { Rig } from "./rig";

const PIXELS = { width: 1024, height: 768, margin: 22, gap: 12 };
const METRES_A_PIXEL = 0.9 / PIXELS.width;
/** Of its top edge from the eyes: low, so that it hides nobody's face. */
const OFFSET = new Vector3(0, -0.42, 1.15);
const TILT = 0.5;
/** Radians that the head may turn before the panel comes after it. */
const SLACK = 0.7;
const FOLLOWING_SECONDS = 0.3;
const LINE = { size: 36, colour: "#f6f5ff", most: 6 };
const HINT = { size: 28, colour: "#b4b8dc", most: 2 };
const BUTTON = { size: 28, height: 64, padding: 20, usual: "#3a3f73", aimed: "#6a72c4", chosen: "#17857e" };

/** Words and buttons that float before the viewer, since a headset shows nothing of the page. */
export class Panel extends Mesh<PlaneGeometry, MeshBasicMaterial> {
  private readonly canvas = Object.assign(document.createElement("canvas"), {
    width: PIXELS.width,
    height: PIXELS.height,
  });
  private readonly pen = this.canvas.getContext("2d") as CanvasRenderingContext2D;
  private readonly texture = new CanvasTexture(this.canvas);
  private buttons: { box: Box2; choice: Choice }[] = [];
  private filled = 0;
  private drawn = "";
  private heading = { now: 0, wanted: 0 };

  constructor() {
    const [width, height] = [PIXELS.width * METRES_A_PIXEL, PIXELS.height * METRES_A_PIXEL];
    super(
      new PlaneGeometry(width, height).translate(0, -height / 2, 0),
      new MeshBasicMaterial({ transparent: true, depthTest: false, depthWrite: false }),
    );
    this.texture.colorSpace = SRGBColorSpace;
    this.material.map = this.texture;
    this.renderOrder = 10;
  }

  /** It belongs to the rig, so it goes along with every step and snap. `step` may be infinite. */
  follow(rig: Rig, step: number): void {
    const { heading } = this;
    const turn = rig.heading - rig.rotation.y - heading.wanted;
    const shortTurn = Math.atan2(Math.sin(turn), Math.cos(turn));
    if (Math.abs(shortTurn) > SLACK || step === Infinity) heading.wanted += shortTurn;
    const share = easing(step, FOLLOWING_SECONDS);
    heading.now += (heading.wanted - heading.now) * share;
    this.position.lerp(OFFSET.clone().applyAxisAngle(Y, heading.now).add(rig.camera.position), share);
    this.rotation.set(-TILT, heading.now + Math.PI, 0, "YXZ");
    this.updateMatrixWorld();
  }

  /** Where a ray in the world meets it. */
  meet(ray: Ray): { distance: number; choice: Choice | undefined } | undefined {
    const [hit] = new Raycaster(ray.origin, ray.direction).intersectObject(this);
    const pixel = hit?.uv && new Vector2(hit.uv.x * PIXELS.width, (1 - hit.uv.y) * PIXELS.height);
    if (!this.visible || !hit || !pixel || pixel.y > this.filled) return undefined;
    return {
      distance: hit.distance,
      choice: this.buttons.find(({ box }) => box.containsPoint(pixel))?.choice,
    };
  }

  /** `aimed` has the labels that are pointed at. */
  show(note: Note, aimed: string[]): void {
    this.visible = !note.isHidden;
    const content = JSON.stringify([note, aimed]);
    if (content === this.drawn) return;
    this.drawn = content;
    const { pen } = this;
    pen.reset();
    [pen.textAlign, pen.textBaseline] = ["center", "middle"];
    this.filled = PIXELS.margin;
    this.write(note.lines, LINE);
    this.write([note.hint], HINT);
    this.offer(note.choices, aimed);
    this.filled += PIXELS.margin - PIXELS.gap;
    pen.globalCompositeOperation = "destination-over";
    this.fill(new Box2(new Vector2(), new Vector2(PIXELS.width, this.filled)), "#191c3cd0");
    this.texture.needsUpdate = true;
  }

  /** Of too many rows, the last are kept, as they are what is being said. */
  private write(texts: string[], { size, colour, most }: typeof LINE): void {
    const { pen } = this;
    const room = PIXELS.width - 2 * PIXELS.margin;
    [pen.font, pen.fillStyle] = [font(size), colour];
    const rows = texts.flatMap((text) => wrap(text, (row) => pen.measureText(row).width <= room));
    for (const row of rows.slice(-most)) {
      pen.fillText(row, PIXELS.width / 2, this.filled + 0.65 * size, room);
      this.filled += 1.3 * size;
    }
    if (rows.length) this.filled += PIXELS.gap;
  }

  /** In rows of equal buttons, as many to a row as the widest allows. */
  private offer(choices: Choice[], aimed: string[]): void {
    const { pen } = this;
    const { margin, gap } = PIXELS;
    const room = PIXELS.width - 2 * margin + gap;
    const caption = ({ label, key }: Choice) => (key ? `${label} (${key})` : label);
    pen.font = font(BUTTON.size);
    const widest = Math.max(0, ...choices.map((each) => pen.measureText(caption(each)).width));
    const columns = Math.min(choices.length, Math.max(2, Math.floor(room / (widest + BUTTON.padding + gap))));
    const size = new Vector2(room / columns - gap, BUTTON.height);
    const top = this.filled;
    this.buttons = choices.map((choice, index) => {
      const corner = new Vector2(index % columns, Math.floor(index / columns));
      corner.multiply(size.clone().addScalar(gap)).add(new Vector2(margin, top));
      const box = new Box2(corner, corner.clone().add(size));
      this.fill(
        box,
        aimed.includes(choice.label) ? BUTTON.aimed : choice.isChosen ? BUTTON.chosen : BUTTON.usual,
      );
      pen.fillStyle = LINE.colour;
      pen.fillText(caption(choice), ...box.getCenter(new Vector2()).toArray(), size.x - BUTTON.padding);
      this.filled = box.max.y + gap;
      return { box, choice };
    });
  }

  private fill({ min, max }: Box2, colour: string): void {
    const { pen } = this;
    pen.fillStyle = colour;
    pen.beginPath();
    pen.roundRect(min.x, min.y, max.x - min.x, max.y - min.y, 18);
    pen.fill();
  }
}

function font(size: number): string {
  return `${size}px Inter, system-ui, sans-serif`;
}

function wrap(text: string, fits: (row: string) => boolean): string[] {
  const rows: string[] = [];
  for (const word of text.split(" ").filter(Boolean)) {
    const longer = `${rows.at(-1)} ${word}`;
    if (rows.length && fits(longer)) rows[rows.length - 1] = longer;
    else rows.push(word);
  }
  return rows;
}
