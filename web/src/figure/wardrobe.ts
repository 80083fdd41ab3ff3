import { MeshLambertMaterial } from "three";

export type Wardrobe = ReturnType<typeof wardrobe>;

/** A figure's materials. All are matt, which is also the quickest to draw without a graphics card. */
export function wardrobe(colour: string) {
  const matt = (color: string) => new MeshLambertMaterial({ color, transparent: true });
  return {
    kit: matt(colour),
    leggings: matt("#444b78"),
    trim: matt("#ffffff"),
    skin: matt("#e2af8d"),
    hair: matt("#46353a"),
  };
}
