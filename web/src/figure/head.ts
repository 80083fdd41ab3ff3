import {
  BufferGeometry,
  type Camera,
  Group,
  type Material,
  Mesh,
  type Object3D,
  SphereGeometry,
  Vector3,
  Vector4,
  type WebGLRenderer,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { Face } from "./face";
import { Loft, type Section } from "./loft";
import { HAIR, HEADBAND, NOSE, SKULL } from "./shapes";
import type { Wardrobe } from "./wardrobe";

/** A head that faces +Z, with the base of the skull at the origin. Dark hair and eyes show its turn from afar. */
export function makeHead({ skin, face, hair, trim }: Wardrobe, painting: Face): Group {
  const { mask, bare } = makeSkull(face, painting);
  return new Group().add(
    mask,
    new Mesh(bare, skin),
    new Mesh(onSkull(HAIR), hair),
    new Mesh(onSkull(HEADBAND), trim),
  );
}

/** The front, which paints its face as it is drawn, and the bare skin of the rest. */
export function makeSkull(face: Material, painting: Face) {
  const [front, back] = halves(new Loft(SKULL, { sides: 32 }));
  const mask = new Mesh(Face.castOn(front), face);
  mask.onBeforeRender = (renderer, _, camera) => painting.paint(pixelsPerMetre(mask, camera, renderer));
  return { mask, bare: mergeGeometries([back, new Loft(NOSE, { sides: 12 }), ear(1), ear(-1)]) };
}

export function onSkull(sections: Section[], sides = 32): BufferGeometry {
  return new Loft(sections, { sides }).rotateX(-0.62).translate(0, 0.084, -0.003);
}

/** How large a part's own metre is in the picture that is being drawn. */
function pixelsPerMetre(part: Object3D, camera: Camera, renderer: WebGLRenderer): number {
  const { matrixWorld } = part;
  const distance = new Vector3()
    .setFromMatrixPosition(matrixWorld)
    .applyMatrix4(camera.matrixWorldInverse)
    .length();
  const focalLength =
    (camera.projectionMatrix.elements[5] * renderer.getCurrentViewport(new Vector4()).height) / 2;
  return (focalLength * matrixWorld.getMaxScaleOnAxis()) / distance;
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
