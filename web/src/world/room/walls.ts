import {
  BoxGeometry,
  Color,
  Float32BufferAttribute,
  InstancedMesh,
  MathUtils,
  Matrix4,
  MeshLambertMaterial,
  Vector3,
} from "three";
import { easing, turn, Y } from "../../maths";
import type { Layout } from "../protocol";
import type { Joinery } from "./joinery";
import { isWithin, Line } from "./plan";

/** Metres. */
const STUMP = 0.2;
const CAMERA_CLEARANCE = 0.4;
/** Seconds. A wall stays down a while, so that it does not bob as people pass behind its end. */
const STAYS_DOWN = 2;
const SINKING = 0.15;
/** How bright a wall is at equal steps from the floor up: darker where it meets the floor and the ceiling. */
const SHADING = [0.74, 0.92, 0.98, 1, 1, 0.97, 0.84];

export interface Piece {
  line: Line;
  /** The sign of the side that has no floor, or 0 for a wall inside the room. */
  outside: number;
  height: number;
  /** Seconds. */
  downFor: number;
}

/** All the walls in one draw call. Those in the camera's way sink to a stump. */
export class Walls extends InstancedMesh {
  private readonly pieces: Piece[];

  constructor({ walls, floor }: Layout) {
    super(shadedBlock(), new MeshLambertMaterial({ vertexColors: true }), walls.length);
    this.frustumCulled = false;
    this.pieces = walls.map((wall, index) => {
      this.setColorAt(index, new Color(wall.colour));
      const line = new Line(wall);
      const hasFloor = (side: number) => Number(isWithin(floor, line.beside(side * (wall.thickness + 0.3))));
      return { line, outside: hasFloor(-1) - hasFloor(1), height: wall.height, downFor: 0 };
    });
  }

  buildSkirting(joinery: Joinery): void {
    for (const { line } of this.pieces) {
      joinery.moveTo(line.beside(0), MathUtils.radToDeg(line.bearing));
      joinery.box([line.wall.thickness + 0.035, 0.13, line.length + 0.035], "#f6f3ec");
    }
  }

  /** The one that something at this point hangs on. */
  behind(point: Vector3): Piece | undefined {
    const near = this.pieces.filter(({ line }) => line.distanceTo(point) < 0.25);
    return near.sort((a, b) => a.line.distanceTo(point) - b.line.distanceTo(point))[0];
  }

  hide(eye: Vector3, point: Vector3): boolean {
    return this.pieces.some(({ line, height }) => line.hides(eye, point, height));
  }

  /** Clears the view from `eye` of the room and of the `watched` points. With null, every wall stands. */
  cutAway(eye: Vector3, watched: Vector3[] | null, step: number): void {
    const placement = new Matrix4();
    for (const [index, piece] of this.pieces.entries()) {
      const { wall, middle, bearing, length } = piece.line;
      const isDown = watched && isInTheWay(piece, eye, watched);
      piece.downFor = isDown ? STAYS_DOWN : watched ? piece.downFor - step : 0;
      const goal = piece.downFor > 0 ? Math.min(STUMP, wall.height) : wall.height;
      piece.height += (goal - piece.height) * easing(step, SINKING);
      // Where two walls overlap in a corner, their faces must not lie in one plane.
      const size = new Vector3(wall.thickness, piece.height + 0.002 * (index % 3), length - 0.004);
      this.setMatrixAt(index, placement.compose(new Vector3(middle.x, 0, middle.y), turn(Y, bearing), size));
    }
    this.instanceMatrix.needsUpdate = true;
  }
}

function isInTheWay({ line, outside }: Piece, eye: Vector3, watched: Vector3[]): boolean {
  const { height } = line.wall;
  return (
    outside * line.measure(eye).across > 0 ||
    (eye.y < height + CAMERA_CLEARANCE && line.distanceTo(eye) < CAMERA_CLEARANCE) ||
    watched.some((point) => line.hides(eye, point, height))
  );
}

/** Its top is dark, as a cut is in a drawing. */
function shadedBlock(): BoxGeometry {
  const steps = SHADING.length - 1;
  const block = new BoxGeometry(1, 1, 1, 1, steps).translate(0, 0.5, 0);
  const [points, normals] = [block.getAttribute("position"), block.getAttribute("normal")];
  const colours = Array.from({ length: points.count }, (_, vertex) =>
    Array(3).fill(normals.getY(vertex) > 0.5 ? 0.3 : SHADING[Math.round(points.getY(vertex) * steps)]),
  );
  return block.setAttribute("color", new Float32BufferAttribute(colours.flat(), 3));
}
