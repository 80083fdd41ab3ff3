import { Color, MeshStandardMaterial } from "three";

export type Wardrobe = ReturnType<typeof wardrobe>;

/** A figure's materials. Its skin is a pale tint of its colour, since it may stand for anybody. */
export function wardrobe(colour: string) {
  const tint = (base: string, share: number) => new Color(base).lerp(new Color(colour), share);
  const material = (color: Color | string, roughness: number) =>
    new MeshStandardMaterial({ color, roughness, transparent: true });
  return {
    shirt: material(colour, 0.7),
    leggings: material(tint("#262b52", 0.025), 0.5),
    skin: material(tint("#f1e6de", 0.14), 0.55),
    hair: material(tint("#211f38", 0.04), 0.55),
    eyes: material("#17172b", 0.25),
    shoes: material(colour, 0.55),
    soles: material("#ffffff", 0.7),
  };
}
