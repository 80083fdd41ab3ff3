import {
  type BufferGeometry,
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
import { Faces } from "./faces";
import type { Outfit } from "./outfit";
import { Person } from "./person";

const UNMOVED = new Matrix4();

/** Draws every `Person` as one mesh, their faces as another, and the dark patches under them as a third. */
export class Crowd extends Group {
  private people: Person[] = [];
  private hasGrown = false;
  private faces: Faces | undefined;
  private drawn: { bodies: SkinnedMesh; masks: SkinnedMesh; patches: InstancedMesh } | undefined;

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
    const placement = new Matrix4();
    const patch = ({ x, z }: Vector3, size: number) =>
      patches.setMatrixAt(patches.count++, placement.makeScale(size, 1, size).setPosition(x, 0.006, z));
    patches.count = 0;
    for (const person of this.people) {
      person.place();
      if (!person.visible) continue;
      patch(person.hips, 2.1);
      for (const ankle of person.ankles) patch(ankle, 1 - MathUtils.smoothstep(ankle.y, 0.08, 0.5));
    }
    this.faces?.refresh();
    patches.instanceMatrix.needsUpdate = true;
  }

  private rebuild(): void {
    this.people = this.people.filter(({ parent }) => parent);
    this.hasGrown = false;
    this.drawn?.bodies.skeleton.dispose();
    for (const mesh of Object.values(this.drawn ?? {})) discard(mesh);
    this.drawn = this.faces = undefined;
    const { people } = this;
    if (!people.length) return;
    const faces = new Faces(people);
    const bones = people.flatMap((person) => person.bones);
    const skeleton = new Skeleton(bones, Array(bones.length).fill(UNMOVED));
    const bodies = new SkinnedMesh(
      merge(people, ({ shape }) => shape),
      new MeshLambertMaterial({ vertexColors: true }),
    );
    const masks = new SkinnedMesh(
      merge(people, ({ maskShape }, cell) => faces.castOn(maskShape, cell)),
      new MeshLambertMaterial({ map: faces }),
    );
    for (const mesh of [bodies, masks]) mesh.bind(skeleton, UNMOVED);
    bodies.castShadow = true;
    this.faces = faces;
    this.drawn = { bodies, masks, patches: makePatches(3 * people.length) };
    for (const mesh of Object.values(this.drawn)) this.add(Object.assign(mesh, { frustumCulled: false }));
  }
}

/** A shape of each person's as one, for a skeleton that has all their bones in turn. */
function merge(people: Person[], shapeOf: (person: Person, index: number) => BufferGeometry): BufferGeometry {
  const shapes = people.map(shapeOf);
  const whole = mergeGeometries(shapes);
  const indices = whole.getAttribute("skinIndex");
  let [vertex, firstBone] = [0, 0];
  for (const [index, shape] of shapes.entries()) {
    for (const end = vertex + shape.getAttribute("position").count; vertex < end; vertex++) {
      indices.setXY(vertex, indices.getX(vertex) + firstBone, indices.getY(vertex) + firstBone);
    }
    firstBone += people[index]?.bones.length ?? 0;
  }
  return whole;
}

function makePatches(count: number): InstancedMesh {
  const disc = new CircleGeometry(0.27, 14).rotateX(-Math.PI / 2);
  const colours = new Float32BufferAttribute(4 * disc.getAttribute("position").count, 4);
  disc.setAttribute("color", colours.setXYZW(0, 0.02, 0.01, 0, 0.34));
  const shade = new MeshBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false });
  return new InstancedMesh(disc, shade, count);
}
