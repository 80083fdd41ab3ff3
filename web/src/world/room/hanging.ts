import { Group, MathUtils, Mesh, MeshBasicMaterial, PlaneGeometry } from "three";
import { fill, oval, type Pen } from "../../figure/pen";
import { decodeImage, Sheet } from "../meshes";
import type { Picture } from "../protocol";
import { Joinery } from "./joinery";
import { paintPattern, rectangle } from "./paintings";

/** Metres. The margin of wall round a picture has its shadow, its lamp's light and its plaque. */
const MARGIN = 0.36;
const FRAME = 0.055;
const PLAQUE = { below: 0.14, height: 0.14, type: 0.075 };

/** A framed picture or a window, in two draw calls. */
export class Hanging extends Group {
  /** `pixels` is the most that its longer side may have. */
  constructor(
    readonly picture: Picture,
    pixels: number,
  ) {
    super();
    const [width, height] = [picture.width + 2 * MARGIN, picture.height + 2 * MARGIN];
    const perMetre = Math.min(pixels / Math.max(width, height), 600);
    const sheet = new Sheet(width * perMetre, height * perMetre);
    sheet.pen.setTransform(perMetre, 0, 0, perMetre, MARGIN * perMetre, MARGIN * perMetre);
    paintWall(sheet.pen, picture, perMetre);
    if (picture.title) paintPlaque(sheet.pen, picture);
    paintContent(sheet, picture);
    const paint = new MeshBasicMaterial({ map: sheet, transparent: true, depthWrite: false });
    this.add(new Mesh(new PlaneGeometry(width, height), paint), makeFrame(picture));
    this.position.set(...picture.at);
    this.rotation.y = MathUtils.degToRad(picture.facing);
  }
}

/** The user's image fills the frame, and is cropped to it. One that cannot be read gives way to the pattern. */
async function paintContent(sheet: Sheet, picture: Picture): Promise<void> {
  const image = picture.image && (await decodeImage(picture.image));
  const [{ pen }, { width, height }] = [sheet, picture];
  pen.clip(rectangle(0, 0, width, height));
  if (image) {
    const scale = Math.max(width / image.width, height / image.height);
    const [across, down] = [scale * image.width, scale * image.height];
    pen.imageSmoothingQuality = "high";
    pen.drawImage(image, (width - across) / 2, (height - down) / 2, across, down);
    image.close();
  } else {
    pen.scale(height, height);
    paintPattern(pen, picture);
  }
  sheet.needsUpdate = true;
}

function paintWall(pen: Pen, { width, height }: Picture, perMetre: number): void {
  pen.save();
  const framed = rectangle(-FRAME, -FRAME, width + 2 * FRAME, height + 2 * FRAME);
  Object.assign(pen, { shadowColor: "#ffe6b877", shadowBlur: 0.26 * perMetre });
  fill(pen, framed, "#f1eee8");
  Object.assign(pen, { shadowColor: "#000a", shadowBlur: 0.07 * perMetre, shadowOffsetY: 0.03 * perMetre });
  fill(pen, framed, "#f1eee8");
  pen.restore();
}

function paintPlaque(pen: Pen, { title, width, height }: Picture): void {
  pen.save();
  // In centimetres, since browsers round the size of tiny type.
  pen.translate(width / 2, height + PLAQUE.below);
  pen.scale(0.01, 0.01);
  Object.assign(pen, {
    font: `600 ${100 * PLAQUE.type}px Georgia, serif`,
    textAlign: "center",
    textBaseline: "middle",
  });
  const [across, down] = [Math.min(pen.measureText(title).width, 100 * width + 30), 100 * PLAQUE.height];
  fill(pen, rectangle(-across / 2 - 7, 0.8, across + 14, down), "#0004");
  fill(pen, rectangle(-across / 2 - 7, 0, across + 14, down), "#f4eddc");
  for (const side of [-1, 1]) fill(pen, oval(side * (across / 2 + 4), down / 2, 0.6), "#a98b4f");
  pen.fillStyle = "#2c2824";
  pen.fillText(title, 0, 0.54 * down, across);
  pen.restore();
}

function makeFrame({ width, height, style }: Picture): Mesh {
  const joinery = new Joinery();
  const colour = style === "window" ? "#fbfaf6" : "#3a2b20";
  const rail = (y: number, thickness: number, depth = 0.07) =>
    joinery.box([width + 2 * FRAME, thickness, depth], colour, [0, y - thickness / 2, 0.01]);
  const post = (x: number, thickness: number) =>
    joinery.box([thickness, height, 0.06], colour, [x, -height / 2, 0.01]);
  for (const side of [-1, 1]) {
    rail((side * (height + FRAME)) / 2, FRAME);
    post((side * (width + FRAME)) / 2, FRAME);
  }
  if (style === "window") {
    const panes = Math.min(Math.ceil(width / 0.9), 20);
    for (let pane = 1; pane < panes; pane++) post(width * (pane / panes - 0.5), 0.04);
    rail(0.22 * height, 0.03, 0.04);
    joinery.box([width + 4 * FRAME, 0.04, 0.16], colour, [0, -height / 2 - FRAME - 0.04, 0.06]);
  }
  return joinery.finish();
}
