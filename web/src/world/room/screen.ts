import { Group, MathUtils, Mesh, MeshBasicMaterial, PlaneGeometry } from "three";
import { fill } from "../../figure/pen";
import { decodeImage, Sheet } from "../meshes";
import type { Match, Picture, Slide } from "../protocol";
import { Joinery } from "./joinery";
import { rectangle } from "./paintings";

/** Metres. */
const BEZEL = 0.05;
const DARK = "#14161f";
const PAPER = "#fbfaf6";

/** Shows the current slide, or else a match's score, or else its own image. */
export class Screen extends Group {
  private readonly sheet: Sheet;
  /** What is on it, or is being decoded for it. */
  private shown: string | undefined;

  /** `pixels` is what its longer side has. */
  constructor(
    private readonly picture: Picture,
    pixels: number,
  ) {
    super();
    const { width, height } = picture;
    const perMetre = pixels / Math.max(width, height);
    this.sheet = new Sheet(width * perMetre, height * perMetre);
    const joinery = new Joinery();
    joinery.box([width + 2 * BEZEL, height + 2 * BEZEL, 0.05], DARK, [0, -height / 2 - BEZEL, 0]);
    const glass = new PlaneGeometry(width, height).translate(0, 0, 0.03);
    this.add(new Mesh(glass, new MeshBasicMaterial({ map: this.sheet })), joinery.finish());
    this.position.set(...picture.at);
    this.rotation.y = MathUtils.degToRad(picture.facing);
  }

  async show(slide: Slide | undefined, match: Match | undefined): Promise<void> {
    const address = slide ? slide.image : !match && this.picture.image;
    const wanted = address || JSON.stringify(slide ?? [match?.near, match?.far]);
    if (wanted === this.shown) return;
    this.shown = wanted;
    const image = address ? await decodeImage(address) : null;
    if (wanted === this.shown) {
      this.paintGround(DARK);
      if (image) this.paintImage(image);
      else if (slide) this.paintCard(slide);
      else if (match) this.paintScore(match);
      this.sheet.needsUpdate = true;
    }
    image?.close();
  }

  private paintImage(image: ImageBitmap): void {
    const { pen, width, height } = this.sheet;
    const scale = Math.min(width / image.width, height / image.height);
    const [across, down] = [scale * image.width, scale * image.height];
    const box = [(width - across) / 2, (height - down) / 2, across, down] as const;
    fill(pen, rectangle(...box), "white"); // A clear slide was made for white.
    pen.imageSmoothingQuality = "high";
    pen.drawImage(image, ...box);
  }

  private paintCard({ number, count }: Slide): void {
    this.paintGround(PAPER);
    this.write(String(number), 0.5, 0.45, 0.45, "#2b3057");
    this.write(`of ${count}`, 0.5, 0.77, 0.11, "#6d6f78");
  }

  private paintScore({ near, far }: Match): void {
    const { pen, width, height } = this.sheet;
    for (const [half, { name, colour, points, sets }] of [near, far].entries()) {
      const middle = 0.25 + half / 2;
      fill(pen, rectangle((middle - 0.23) * width, 0.05 * height, 0.46 * width, 0.22 * height), colour);
      this.write(name, middle, 0.17, 0.16, PAPER);
      this.write(String(points), middle, 0.58, 0.5, "#ffd257");
      this.write(`sets ${sets}`, middle, 0.89, 0.11, "#a9adc2");
    }
  }

  private paintGround(colour: string): void {
    const { pen, width, height } = this.sheet;
    fill(pen, rectangle(0, 0, width, height), colour);
  }

  /** Its middle and its size are shares of the screen. */
  private write(text: string, x: number, y: number, size: number, colour: string): void {
    const { pen, width, height } = this.sheet;
    const font = `700 ${size * height}px system-ui, sans-serif`;
    Object.assign(pen, { font, fillStyle: colour, textAlign: "center", textBaseline: "middle" });
    pen.fillText(text, x * width, y * height, 0.42 * width);
  }
}
