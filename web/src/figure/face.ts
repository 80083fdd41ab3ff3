import { type BufferGeometry, CanvasTexture, Float32BufferAttribute, MathUtils, SRGBColorSpace } from "three";
import type { Expression } from "../motion/expression";
import { SIDES } from "../motion/pose";
import { paintEye } from "./eye";
import { paintMouth } from "./mouth";
import { fill, oval, type Pen } from "./pen";
import { type Complexion, FAIR } from "./wardrobe";

const PIXELS = { fewest: 64, most: 512 };
/** The square that is painted, in millimetres from the base of the skull. So are all lengths below. */
const SQUARE = { side: 180, top: 135 };
export const FACE_METRES = SQUARE.side / 1000;

/** Eyes, brows and a mouth, painted as in a cartoon. Unlike small solids, paint stays smooth from afar. */
export class Face extends CanvasTexture<OffscreenCanvas> {
  expression: Expression | undefined;
  private painted: Expression | undefined;

  constructor(private readonly complexion = FAIR) {
    super(new OffscreenCanvas(PIXELS.fewest, PIXELS.fewest));
    this.colorSpace = SRGBColorSpace;
  }

  /** Gives a surface the coordinates that cast the face on it from the front. */
  static castOn(surface: BufferGeometry): BufferGeometry {
    const points = surface.getAttribute("position");
    const coordinates = Array.from({ length: points.count }, (_, point) => [
      0.5 + (1000 * points.getX(point)) / SQUARE.side,
      1 + (1000 * points.getY(point) - SQUARE.top) / SQUARE.side,
    ]);
    return surface.setAttribute("uv", new Float32BufferAttribute(coordinates.flat(), 2));
  }

  /** Paints the expression as finely as it will be seen, so that a near face is sharp and a crowd is cheap. */
  paint(pixelsPerMetre: number): void {
    this.resize(1.4 * pixelsPerMetre * FACE_METRES);
    const { expression, image } = this;
    if (!expression || (this.painted && areAlike(this.painted, expression, image.width))) return;
    // Painted in memory, it is not read back from the graphics card to become a texture.
    const pen = image.getContext("2d", { willReadFrequently: true });
    if (!pen) return;
    paintFace(pen, [0, 0, image.width], expression, this.complexion);
    this.painted = expression;
    this.needsUpdate = true;
  }

  /** It shrinks later than it grows, so that a swaying body does not change it to and fro. */
  private resize(wanted: number): void {
    const { image } = this;
    const pixels = MathUtils.clamp(wanted, PIXELS.fewest, PIXELS.most);
    if (!(pixels > image.width || pixels < 0.4 * image.width)) return;
    this.dispose(); // The graphics card's copy cannot change its size.
    image.width = image.height = MathUtils.ceilPowerOfTwo(pixels);
    this.painted = undefined;
  }
}

/** Fills a square of pixels. Without an expression it is bare skin. */
export function paintFace(
  pen: Pen,
  [left, top, pixels]: [number, number, number],
  expression: Expression | undefined,
  { skin, lips }: Complexion,
): void {
  pen.resetTransform();
  pen.fillStyle = skin;
  pen.fillRect(left, top, pixels, pixels);
  if (!expression) return;
  const scale = pixels / SQUARE.side;
  pen.setTransform(scale, 0, 0, -scale, left + pixels / 2, top + SQUARE.top * scale);
  pen.lineCap = pen.lineJoin = "round";
  for (const side of SIDES) {
    paintCheek(pen, expression.smile);
    paintEye(pen, side, expression);
    pen.scale(-1, 1);
  }
  paintMouth(pen, expression, lips);
}

/** Whether nothing differs by more than a third of a pixel, on a face that is so many wide. */
export function areAlike(a: Expression, b: Expression, pixels: number): boolean {
  return (Object.keys(a) as (keyof Expression)[]).every((key) => Math.abs(a[key] - b[key]) < 2 / pixels);
}

function paintCheek(pen: Pen, smile: number): void {
  const [x, y, radius] = [47, 42 + 3 * smile, 22];
  const blush = pen.createRadialGradient(x, y, 0, x, y, radius);
  blush.addColorStop(0, `rgb(232 116 104 / ${0.28 + 0.14 * smile})`);
  blush.addColorStop(1, "rgb(232 116 104 / 0)");
  fill(pen, oval(x, y, radius), blush);
}
