import { BufferGeometry, Group, Mesh, SphereGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { Face } from "./face";
import { Loft, type Section } from "./loft";
import { HAIR, HEADBAND, NOSE, SKULL } from "./shapes";
import type { Wardrobe } from "./wardrobe";

/** A head that faces +Z, with the base of the skull at the origin. Dark hair and eyes show its turn from afar. */
export function makeHead({ skin, face, hair, trim }: Wardrobe): Group {
  const [front, back] = halves(new Loft(SKULL, { sides: 24 }));
  const onSkull = (sections: Section[]) =>
    new Loft(sections, { sides: 22, steps: 2 }).rotateX(-0.62).translate(0, 0.084, -0.003);
  return new Group().add(
    new Mesh(Face.castOn(front), face),
    new Mesh(mergeGeometries([back, new Loft(NOSE, { sides: 8 }), ear(1), ear(-1)]), skin),
    new Mesh(onSkull(HAIR), hair),
    new Mesh(onSkull(HEADBAND), trim),
  );
}

function ear(side: number): BufferGeometry {
  return new SphereGeometry(1, 8, 6)
    .scale(0.009, 0.022, 0.014)
    .translate(side * 0.08, 0.062, 0.002)
    .deleteAttribute("uv");
}

/** The triangles that face forwards, and the rest. */
function halves(whole: BufferGeometry): [BufferGeometry, BufferGeometry] {
  const normals = whole.getAttribute("normal");
  const corners = [...(whole.index?.array ?? [])];
  const facesForwards = (corner: number) => normals.getZ(corners[corner - (corner % 3)] ?? 0) > 0;
  const half = (front: boolean) =>
    new BufferGeometry().copy(whole).setIndex(corners.filter((_, corner) => facesForwards(corner) === front));
  return [half(true), half(false)];
}
