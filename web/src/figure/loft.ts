import { BufferAttribute, BufferGeometry, CubicInterpolant, Matrix4, Vector3 } from "three";

/**
 * An oval cut through a shape, in metres: its place along the Y axis, its half width along X, its half
 * depth along Z, and how far its centre is moved towards +Z.
 */
export type Section = [y: number, halfWidth: number, halfDepth: number, forward?: number];

/** Says where the ring at height `y` goes, by setting a matrix for that ring moved to height 0. */
export type Path = (y: number, placement: Matrix4) => void;

interface Detail {
  sides?: number;
  /** Rings from one section to the next. */
  steps?: number;
  /** 2 gives an ellipse, and more a rounded box. */
  squareness?: number;
}

/** A smooth skin over sections in rising order, which can be bent along a path. */
export class Loft extends BufferGeometry {
  private readonly sides: number;
  private readonly straightPositions: BufferAttribute;
  private readonly straightNormals: BufferAttribute;

  constructor(sections: Section[], { sides = 14, steps = 2, squareness = 2 }: Detail = {}) {
    super();
    const rings = interpolate(sections, steps);
    const bulge = (value: number) => Math.sign(value) * Math.abs(value) ** (2 / squareness);
    const points = rings.flatMap(([y, halfWidth, halfDepth, forward = 0]) =>
      Array.from({ length: sides }, (_, side) => {
        const angle = (2 * Math.PI * side) / sides;
        return new Vector3(
          halfWidth * bulge(Math.sin(angle)),
          y,
          forward + halfDepth * bulge(Math.cos(angle)),
        );
      }),
    );
    this.sides = sides;
    this.setFromPoints(points).setIndex(triangles(rings.length, sides)).computeVertexNormals();
    this.straightPositions = new BufferAttribute(this.getAttribute("position").array.slice(), 3);
    this.straightNormals = new BufferAttribute(this.getAttribute("normal").array.slice(), 3);
  }

  /** Each ring moves as a whole, so a joint keeps its girth however far it bends. */
  bend(path: Path): void {
    const [positions, normals] = [this.getAttribute("position"), this.getAttribute("normal")];
    const [placement, vector] = [new Matrix4(), new Vector3()];
    for (let vertex = 0; vertex < positions.count; vertex++) {
      vector.fromBufferAttribute(this.straightPositions, vertex);
      if (vertex % this.sides === 0) path(vector.y, placement);
      vector.setY(0).applyMatrix4(placement);
      positions.setXYZ(vertex, vector.x, vector.y, vector.z);
      vector.fromBufferAttribute(this.straightNormals, vertex).transformDirection(placement);
      normals.setXYZ(vertex, vector.x, vector.y, vector.z);
    }
    positions.needsUpdate = normals.needsUpdate = true;
  }
}

function interpolate(sections: Section[], steps: number): Section[] {
  const values = sections.flatMap(([y, halfWidth, halfDepth, forward = 0]) => [
    y,
    halfWidth,
    halfDepth,
    forward,
  ]);
  const spline = new CubicInterpolant(Float64Array.from(sections.keys()), Float64Array.from(values), 4);
  return Array.from({ length: (sections.length - 1) * steps + 1 }, (_, ring) => {
    const [y = 0, halfWidth = 0, halfDepth = 0, forward = 0] = spline.evaluate(ring / steps);
    // A ring of no size at all would have no normals.
    return [y, Math.max(halfWidth, 1e-4), Math.max(halfDepth, 1e-4), forward];
  });
}

function triangles(rings: number, sides: number): number[] {
  const indices: number[] = [];
  for (let vertex = 0; vertex < (rings - 1) * sides; vertex++) {
    const beside = vertex - (vertex % sides) + ((vertex + 1) % sides);
    indices.push(vertex, beside, beside + sides, vertex, beside + sides, vertex + sides);
  }
  return indices;
}
