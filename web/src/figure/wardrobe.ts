import { Color, MeshStandardMaterial } from "three";

export type Wardrobe = ReturnType<typeof wardrobe>;

/** A figure's materials. The shirt and shoes carry its colour. */
export function wardrobe(colour: string) {
  const tint = (base: string, share: number) => new Color(base).lerp(new Color(colour), share);
  const material = (color: Color | string, roughness: number) =>
    new MeshStandardMaterial({ color, roughness, transparent: true });
  return {
    shirt: material(colour, 0.8),
    leggings: material(tint("#343a63", 0.02), 0.8),
    skin: material("#dba582", 0.6),
    hair: material("#35262b", 0.65),
    eyes: material("#17172b", 0.25),
    shoes: material(colour, 0.55),
    trim: material("#ffffff", 0.7),
  };
}
