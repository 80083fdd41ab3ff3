import { type BufferGeometry, CanvasTexture, Float32BufferAttribute, MathUtils, SRGBColorSpace } from "three";
import type { Expression } from "../motion/expression";
import { HAIR_COLOUR, SKIN_COLOUR } from "./wardrobe";

type Pen = OffscreenCanvasRenderingContext2D;

const PIXELS = 256;
/** The square that is painted, in millimetres from the base of the skull. So are all lengths below. */
const SQUARE = { side: 180, top: 135 };
/** A smaller change of expression would not show, and is not worth repainting. */
const UNNOTICED = 0.01;

const EYE = { x: 34, y: 74, halfWidth: 16 };
const BROW_HEIGHT = 101;
const MOUTH_HEIGHT = 13;

/** Eyes, brows and a mouth, painted as in a cartoon. Unlike small solids, paint stays smooth from afar. */
export class Face extends CanvasTexture<OffscreenCanvas> {
  private painted: Expression | undefined;

  constructor() {
    super(new OffscreenCanvas(PIXELS, PIXELS));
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

  paint(expression: Expression): void {
    if (this.painted && areAlike(this.painted, expression)) return;
    // Painted in memory, it is not read back from the graphics card to become a texture.
    const pen = this.image.getContext("2d", { willReadFrequently: true });
    if (!pen) return;
    const { smile, mouthOpen, leftBrow, rightBrow, leftEyeOpen, rightEyeOpen } = expression;
    const scale = PIXELS / SQUARE.side;
    pen.setTransform(scale, 0, 0, -scale, PIXELS / 2, SQUARE.top * scale);
    pen.lineCap = pen.lineJoin = "round";
    fill(pen, oval(0, 0, 2 * SQUARE.side), SKIN_COLOUR);
    paintMouth(pen, mouthOpen, smile);
    paintHalf(pen, leftEyeOpen, leftBrow, smile);
    pen.scale(-1, 1);
    paintHalf(pen, rightEyeOpen, rightBrow, smile);
    this.painted = expression;
    this.needsUpdate = true;
  }
}

function areAlike(a: Expression, b: Expression): boolean {
  return (Object.keys(a) as (keyof Expression)[]).every((key) => Math.abs(a[key] - b[key]) < UNNOTICED);
}

function paintHalf(pen: Pen, eyeOpen: number, brow: number, smile: number): void {
  paintCheek(pen, smile);
  paintEye(pen, eyeOpen, brow, Math.max(smile, 0));
  paintBrow(pen, brow);
}

function paintCheek(pen: Pen, smile: number): void {
  const [x, y, radius] = [47, 42 + 3 * smile, 22];
  const blush = pen.createRadialGradient(x, y, 0, x, y, radius);
  blush.addColorStop(0, `rgb(232 116 104 / ${0.28 + 0.14 * smile})`);
  blush.addColorStop(1, "rgb(232 116 104 / 0)");
  fill(pen, oval(x, y, radius), blush);
}

function paintEye(pen: Pen, open: number, brow: number, smile: number): void {
  const { x, y, halfWidth } = EYE;
  // The upper lid always covers the top of the iris, or the eye would stare.
  const lower = MathUtils.lerp(-4, -9.5 + 4.5 * smile, open);
  const upper = MathUtils.lerp(lower, 12.5 + 1.5 * brow, open);
  const opening = lens(x, y, halfWidth, upper, lower);
  pen.save();
  pen.clip(opening);
  fill(pen, opening, "#fffaf5");
  fill(pen, oval(x - 1, y + 2, 10.5, 11.5), "#6b4028");
  fill(pen, oval(x - 1, y + 2, 6.5, 7.2), "#231719");
  // The glint is on the same side in both eyes, though one is painted mirrored.
  fill(pen, oval(x - 1 - 3.6 * Math.sign(pen.getTransform().a), y + 5.5, 2.6), "white");
  pen.restore();
  stroke(pen, arch(x, y, halfWidth, upper), HAIR_COLOUR, 3.2);
}

function paintBrow(pen: Pen, raised: number): void {
  const [lift, frown] = [Math.max(raised, 0), Math.max(-raised, 0)];
  const y = BROW_HEIGHT + 10 * lift - 4 * frown;
  const brow = new Path2D();
  brow.moveTo(EYE.x - 15 - 2 * frown, y - 6 * frown + lift);
  brow.quadraticCurveTo(EYE.x + 2, y + 6 + 3 * lift - 4 * frown, EYE.x + 17, y - 3 + 3 * frown);
  stroke(pen, brow, HAIR_COLOUR, 5);
}

function paintMouth(pen: Pen, open: number, smile: number): void {
  const halfWidth = 22 + 7 * Math.max(smile, 0) - 2 * open;
  const corners = MOUTH_HEIGHT + 6 * smile - 2 * open * (1 - Math.max(smile, 0));
  // A broad smile parts the lips by itself.
  const gap = 27 * open + 9 * MathUtils.smoothstep(smile, 0.45, 1) * (1 - open);
  const upperLip = MOUTH_HEIGHT - 1.5 - 3 * smile + 0.22 * gap;
  const lips = lens(0, corners, halfWidth, upperLip - corners, upperLip - gap - corners);
  pen.save();
  pen.clip(lips);
  fill(pen, lips, "#5a2029");
  fill(pen, oval(0, upperLip - Math.max(gap, 14) - 1, 12, 8), "#dd7078");
  fill(pen, oval(0, upperLip + 14, 36, 20), "#fffaf5"); // The upper teeth.
  pen.restore();
  stroke(pen, lips, "#8c3f3c", MathUtils.lerp(3.4, 2, MathUtils.smoothstep(gap, 0, 5)));
}

/** A curve between two level corners, whose middle is `rise` above them. */
function arch(x: number, y: number, halfWidth: number, rise: number): Path2D {
  const path = new Path2D();
  const [shoulder, handle] = [0.7 * halfWidth, y + (4 / 3) * rise];
  path.moveTo(x - halfWidth, y);
  path.bezierCurveTo(x - shoulder, handle, x + shoulder, handle, x + halfWidth, y);
  return path;
}

/** The space between two arches on the same corners. */
function lens(x: number, y: number, halfWidth: number, upperRise: number, lowerRise: number): Path2D {
  const path = arch(x, y, halfWidth, upperRise);
  path.addPath(arch(x, y, -halfWidth, lowerRise));
  return path;
}

function oval(x: number, y: number, halfWidth: number, halfHeight = halfWidth): Path2D {
  const path = new Path2D();
  path.ellipse(x, y, halfWidth, halfHeight, 0, 0, 2 * Math.PI);
  return path;
}

function fill(pen: Pen, path: Path2D, paint: string | CanvasGradient): void {
  pen.fillStyle = paint;
  pen.fill(path);
}

function stroke(pen: Pen, path: Path2D, colour: string, width: number): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke(path);
}
