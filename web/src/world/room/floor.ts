import {
  BackSide,
  Box2,
  ExtrudeGeometry,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  NoColorSpace,
  RepeatWrapping,
  Shape,
  ShapeGeometry,
  Vector2,
} from "three";
import { Chance } from "../../chance";
import { fill, oval } from "../../figure/pen";
import { blend, Sheet } from "../meshes";
import type { Layout, Spot } from "../protocol";
import type { Joinery } from "./joinery";
import { Line } from "./plan";

/** The pattern of boards repeats after so many metres, and boards across. */
const TILE = { metres: 4, boards: 22, pixels: 1024 };
const METRES_BETWEEN_LAMPS = 2.5;

export function makeFloor(layout: Layout): Mesh {
  const material = new MeshLambertMaterial({
    map: paintBoards(layout.floorColour),
    aoMap: paintShade(layout),
  });
  const floor = new Mesh(new ShapeGeometry(outline(layout)).rotateX(-Math.PI / 2), material);
  floor.receiveShadow = true;
  return floor;
}

/** What the floor lies on, for a view from outside. */
export function buildSlab(joinery: Joinery, layout: Layout): void {
  const slab = new ExtrudeGeometry(outline(layout), { depth: 0.25, bevelEnabled: false }).rotateX(
    -Math.PI / 2,
  );
  // Its top and bottom are never seen, and would only cost time.
  const sides = slab.groups[1] ?? { start: 0, count: 0 };
  slab.setIndex(Array.from({ length: sides.count }, (_, corner) => sides.start + corner));
  joinery.moveTo([0, 0], 0);
  joinery.add(slab, "#57536b", [0, -0.25, 0]);
}

/** As high as the highest wall, and seen only from below. */
export function makeCeiling(layout: Layout): Mesh {
  const sheet = tiled(new Sheet(256, 256), METRES_BETWEEN_LAMPS);
  const glow = sheet.pen.createRadialGradient(128, 128, 0, 128, 128, 110);
  glow.addColorStop(0, "#ece4d6");
  glow.addColorStop(1, "#d9d1c4");
  fill(sheet.pen, oval(128, 128, 256), glow);
  fill(sheet.pen, oval(128, 128, 13), "#b3aa9b");
  fill(sheet.pen, oval(128, 128, 10.5), "#fffdf0");
  const material = new MeshBasicMaterial({ map: sheet, side: BackSide });
  const ceiling = new Mesh(new ShapeGeometry(outline(layout)).rotateX(-Math.PI / 2), material);
  ceiling.position.y = Math.max(0, ...layout.walls.map(({ height }) => height));
  return ceiling;
}

/** Its y is -z, and so are its texture coordinates. */
function outline({ floor }: Layout): Shape {
  return new Shape(floor.map(([x, z]) => new Vector2(x, -z)));
}

function tiled(sheet: Sheet, metres: number): Sheet {
  sheet.wrapS = sheet.wrapT = RepeatWrapping;
  sheet.repeat.setScalar(1 / metres);
  return sheet;
}

function paintBoards(colour: string): Sheet {
  const { metres, boards, pixels } = TILE;
  const sheet = tiled(new Sheet(pixels, pixels), metres);
  const { pen } = sheet;
  const chance = new Chance("boards");
  const [breadth, length] = [pixels / boards, pixels / 2];
  pen.fillStyle = blend(colour, "#2a1708", 0.4);
  pen.fillRect(0, 0, pixels, pixels);
  for (let row = 0; row < boards; row++) {
    const stagger = chance.between(0, length);
    for (const start of [stagger, stagger + length]) {
      const tone = blend(colour, chance.pick(["#fff0d8", "#5a3414"]), chance.between(0, 0.13));
      // A board that runs off one edge comes in at the other.
      const strip = (top: number, height: number) => {
        for (const x of [start, start - pixels]) pen.fillRect(x, row * breadth + top, length - 1, height);
      };
      pen.fillStyle = tone;
      strip(0, breadth - 1);
      for (let grain = 0; grain < 9; grain++) {
        pen.fillStyle = `rgb(70 40 15 / ${chance.between(0.015, 0.06)})`;
        strip(chance.between(0, breadth - 4), chance.between(0.6, 3));
      }
    }
  }
  return sheet;
}

/** How much of the room's light reaches each part of the floor: less by walls and furniture, more by pictures. */
function paintShade({ floor, walls, obstacles, seats, pictures }: Layout): Sheet {
  const bounds = new Box2().setFromPoints(floor.map((corner) => new Vector2(...corner)));
  const size = bounds.getSize(new Vector2());
  const perMetre = Math.min(32, 1024 / Math.max(size.x, size.y));
  const sheet = new Sheet(size.x * perMetre, size.y * perMetre);
  Object.assign(sheet, { colorSpace: NoColorSpace, anisotropy: 1 });
  sheet.repeat.set(1 / size.x, 1 / size.y);
  sheet.offset.set(-bounds.min.x / size.x, bounds.max.y / size.y);
  const { pen, image } = sheet;
  pen.fillStyle = "#b0b0b0";
  pen.fillRect(0, 0, image.width, image.height);
  // Each patch is drawn far off the sheet, so that only its blurred shadow falls on it.
  pen.shadowOffsetX = 1e4;
  const patch = (
    [x, z]: Spot,
    facing: number,
    width: number,
    depth: number,
    colour: string,
    blur: number,
  ) => {
    Object.assign(pen, { shadowColor: colour, shadowBlur: blur * perMetre });
    pen.setTransform(perMetre, 0, 0, perMetre, -bounds.min.x * perMetre - 1e4, -bounds.min.y * perMetre);
    pen.translate(x, z);
    pen.rotate(-MathUtils.degToRad(facing));
    pen.fillRect(-width / 2, -depth / 2, width, depth);
  };
  for (const { at, facing, width, style } of pictures) {
    const [reach, angle] = [style === "window" ? 1.5 : 1, MathUtils.degToRad(facing)];
    const middle: Spot = [at[0] + reach * Math.sin(angle), at[2] + reach * Math.cos(angle)];
    patch(middle, facing, width + 0.4, 1.6 * reach, "white", 0.9);
  }
  for (const wall of walls) {
    const line = new Line(wall);
    patch(line.beside(0), MathUtils.radToDeg(line.bearing), wall.thickness + 0.4, line.length, "#0009", 0.6);
  }
  for (const { at, facing, width, depth } of obstacles) patch(at, facing, width, depth, "#000b", 0.3);
  for (const { at, facing } of seats) patch(at, facing, 0.44, 0.44, "#0007", 0.25);
  return sheet;
}
