import { MeshLambertMaterial, type Texture } from "three";

export type Wardrobe = ReturnType<typeof wardrobe>;

export type Complexion = Record<"skin" | "lips", string>;

export const FAIR: Complexion = { skin: "#e2af8d", lips: "#cf8574" };
export const HAIR_COLOUR = "#46353a";

/** A figure's materials. All are matt, which is also the quickest to draw without a graphics card. */
export function wardrobe(colour: string, face: Texture) {
  const matt = (color: string) => new MeshLambertMaterial({ color, transparent: true });
  return {
    kit: matt(colour),
    leggings: matt("#444b78"),
    trim: matt("#ffffff"),
    skin: matt(FAIR.skin),
    face: new MeshLambertMaterial({ map: face, transparent: true }),
    hair: matt(HAIR_COLOUR),
  };
}
