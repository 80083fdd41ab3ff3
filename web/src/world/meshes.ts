import {
  type BufferGeometry,
  CanvasTexture,
  Color,
  type ColorRepresentation,
  Float32BufferAttribute,
  InstancedMesh,
  Mesh,
  type Object3D,
  SRGBColorSpace,
  Texture,
} from "three";
import type { Pen } from "../figure/pen";
import { affordsFinery } from "../studio/quality";

/** Gives a shape a colour of its own, so that it can be merged with others and drawn in one call. */
export function dyed(shape: BufferGeometry, colour: ColorRepresentation): BufferGeometry {
  const rgb = new Color(colour).toArray();
  const colours = new Float32BufferAttribute(3 * shape.getAttribute("position").count, 3);
  for (let vertex = 0; vertex < colours.count; vertex++) colours.set(rgb, 3 * vertex);
  return shape.deleteAttribute("uv").setAttribute("color", colours);
}

/** A colour a share of the way to another, as CSS. */
export function blend(colour: ColorRepresentation, other: ColorRepresentation, share: number): string {
  const shown = (each: ColorRepresentation) => new Color(each).convertLinearToSRGB();
  return shown(colour).lerp(shown(other), share).convertSRGBToLinear().getStyle();
}

/** A texture, with the pen that paints it. */
export class Sheet extends CanvasTexture<OffscreenCanvas> {
  readonly pen: Pen;

  constructor(width: number, height: number) {
    super(new OffscreenCanvas(Math.ceil(width), Math.ceil(height)));
    this.pen = this.image.getContext("2d", { willReadFrequently: true }) as Pen;
    this.colorSpace = SRGBColorSpace;
    this.anisotropy = affordsFinery() ? 8 : 1;
  }
}

/** Null if it is no image. */
export async function decodeImage(dataUrl: string): Promise<ImageBitmap | null> {
  const text = atob(dataUrl.slice(dataUrl.indexOf(",") + 1));
  const bytes = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
  return createImageBitmap(new Blob([bytes])).catch(() => null);
}

/** Takes something off the stage, and frees all that the graphics card holds of it. */
export function discard(thing: Object3D): void {
  thing.removeFromParent();
  thing.traverse((part) => {
    if (!(part instanceof Mesh)) return;
    if (part instanceof InstancedMesh) part.dispose();
    part.geometry.dispose();
    part.material.dispose();
    for (const value of Object.values(part.material)) if (value instanceof Texture) value.dispose();
  });
}
