import {
  CircleGeometry,
  Float32BufferAttribute,
  Group,
  InstancedMesh,
  MathUtils,
  Matrix4,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Skeleton,
  SkinnedMesh,
  type Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { discard } from "../meshes";
import type { Outfit } from "./outfit";
import { Person } from "./person";

/** Draws every `Person` but for their faces as one mesh, and the dark patches under them as another. */
export class Crowd extends Group {
  private people: Person[] = [];
  private hasGrown = false;
  private drawn: { bodies: SkinnedMesh; patches: InstancedMesh } | undefined;

  /** They belong to it until they are taken off the stage. */
  admit(outfit: Outfit): Person {
    const person = new Person(outfit);
    this.people.push(person);
    this.hasGrown = true;
    return person;
  }

  /** Call it once they are posed. */
  update(): void {
    if (this.hasGrown || this.people.some(({ parent }) => !parent)) this.rebuild();
    if (!this.drawn) return;
    const { patches } = this.drawn;
    const patch = ({ x, z }: Vector3, size: number) =>
      patches.setMatrixAt(patches.count++, new Matrix4().makeScale(size, 1, size).setPosition(x, 0.006, z));
    patches.count = 0;
    for (const { visible, bones, ankles, hips } of this.people) {
      if (visible) {
        patch(hips, 2.1);
        for (const ankle of ankles) patch(ankle, 1 - MathUtils.smoothstep(ankle.y, 0.08, 0.5));
      } else {
        for (const { matrixWorld } of bones) matrixWorld.makeScale(0, 0, 0);
      }
    }
    patches.instanceMatrix.needsUpdate = true;
  }

  private rebuild(): void {
    this.people = this.people.filter(({ parent }) => parent);
    this.hasGrown = false;
    this.drawn?.bodies.skeleton.dispose();
    for (const mesh of Object.values(this.drawn ?? {})) discard(mesh);
    this.drawn = undefined;
    if (!this.people.length) return;
    this.drawn = { bodies: makeBodies(this.people), patches: makePatches(3 * this.people.length) };
    for (const mesh of Object.values(this.drawn)) this.add(Object.assign(mesh, { frustumCulled: false }));
  }
}

function makeBodies(people: Person[]): SkinnedMesh {
  const shape = mergeGeometries(people.map((person) => person.shape));
  const indices = shape.getAttribute("skinIndex");
  let [vertex, firstBone] = [0, 0];
  for (const person of people) {
    for (const end = vertex + person.shape.getAttribute("position").count; vertex < end; vertex++) {
      indices.setXY(vertex, indices.getX(vertex) + firstBone, indices.getY(vertex) + firstBone);
    }
    firstBone += person.bones.length;
  }
  const bones = people.flatMap((person) => person.bones);
  const unmoved = new Matrix4();
  const mesh = new SkinnedMesh(shape, new MeshLambertMaterial({ vertexColors: true }));
  mesh.bind(new Skeleton(bones, Array(bones.length).fill(unmoved)), unmoved);
  mesh.castShadow = true;
  return mesh;
}

function makePatches(count: number): InstancedMesh {
  const disc = new CircleGeometry(0.27, 14).rotateX(-Math.PI / 2);
  const colours = new Float32BufferAttribute(4 * disc.getAttribute("position").count, 4);
  disc.setAttribute("color", colours.setXYZW(0, 0.02, 0.01, 0, 0.34));
  const shade = new MeshBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false });
  return new InstancedMesh(disc, shade, count);
}
