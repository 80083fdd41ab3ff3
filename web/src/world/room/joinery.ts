import {
  BoxGeometry,
  BufferGeometry,
  CylinderGeometry,
  LatheGeometry,
  MathUtils,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  SplineCurve,
  Vector2,
} from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { dyed } from "../meshes";
import type { Point, Spot } from "../protocol";

type Size = [width: number, height: number, depth: number];

/** Builds things of many coloured parts as one mesh. A part stands on its point, in a thing that faces +Z. */
export class Joinery {
  private readonly parts: BufferGeometry[] = [];
  private readonly placement = new Matrix4();

  /** Sets where the next thing stands, and the degrees that it faces. */
  moveTo([x, z]: Spot, facing: number): void {
    this.placement.makeRotationY(MathUtils.degToRad(facing)).setPosition(x, 0, z);
  }

  add(shape: BufferGeometry, colour: string, at: Point = [0, 0, 0]): void {
    if (!shape.index) shape.setIndex([...Array(shape.getAttribute("position").count).keys()]);
    this.parts.push(dyed(shape.translate(...at).applyMatrix4(this.placement), colour));
  }

  box(size: Size, colour: string, at?: Point): void {
    this.add(new BoxGeometry(...size).translate(0, size[1] / 2, 0), colour, at);
  }

  rounded(size: Size, colour: string, at?: Point): void {
    this.add(new RoundedBoxGeometry(...size, 1, 0.025).translate(0, size[1] / 2, 0), colour, at);
  }

  drum(footRadius: number, topRadius: number, height: number, colour: string, at?: Point): void {
    const sides = topRadius > 0.05 ? 24 : 6;
    this.add(
      new CylinderGeometry(topRadius, footRadius, height, sides).translate(0, height / 2, 0),
      colour,
      at,
    );
  }

  /** A smooth round thing. Its outline rises through shares of its radius and height. */
  turned(outline: [number, number][], radius: number, height: number, colour: string, at?: Point): void {
    const curve = new SplineCurve(outline.map(([out, up]) => new Vector2(out * radius, up * height)));
    this.add(new LatheGeometry(curve.getPoints(3 * outline.length), 20), colour, at);
  }

  finish(): Mesh {
    const shape = this.parts.length ? mergeGeometries(this.parts) : new BufferGeometry();
    return new Mesh(shape, new MeshLambertMaterial({ vertexColors: true }));
  }
}
