import {
  type Bone,
  type BufferGeometry,
  Group,
  Matrix4,
  type Mesh,
  MeshLambertMaterial,
  Vector3,
} from "three";
import { FACE_METRES, Face } from "../../figure/face";
import { ANATOMY, bentDigit, lookAlike, makePalm } from "../../figure/hand";
import { makeSkull } from "../../figure/head";
import { Loft, type Section } from "../../figure/loft";
import type { Look } from "../../figure/look";
import { limbsOf, neckOf, type PathOf, trunkOf } from "../../figure/paths";
import type { Posture } from "../../figure/posture";
import * as shapes from "../../figure/shapes";
import type { Expression } from "../../motion/expression";
import type { Fingers } from "../../motion/fingers";
import { OUTWARD, SIDES, type Side } from "../../motion/pose";
import { blend, discard } from "../meshes";
import { CELL } from "./faces";
import * as garments from "./garments";
import type { Outfit } from "./outfit";
import { type Piece, Skin } from "./skin";

/** The heights along each path that have a bone: its ends, and wherever it bends. */
const BONES = {
  trunk: [-0.11, 0, 0.12, 0.25, 0.38, 0.5, 0.6],
  neck: [0.02, 0.09, 0.145, 0.2],
  sleeve: [-0.19, -0.05, -0.02, 0.02, 0.05, 0.13],
  arm: [-0.56, -0.312, -0.28, -0.248, -0.08],
  leg: [-0.87, -0.472, -0.42, -0.368, 0, 0.07],
  foot: [-0.075, 0.1, 0.16, 0.215],
};

const NOWHERE = new Matrix4().makeScale(0, 0, 0);

const loft = (sections: Section[], sides = 10, squareness = 2) =>
  new Loft(sections, { sides, squareness, steps: 1 });

/** Somebody in a shared world. The `Crowd` draws them, but for a face so near that it needs its own texture. */
export class Person extends Group implements Look {
  readonly shape: BufferGeometry;
  /** The front of the head, for the crowd to draw. */
  readonly maskShape: BufferGeometry;
  readonly bones: Bone[];
  /** How large it is in the picture, or 0 if it is out of it. */
  pixelsPerMetre = 0;
  /** Of its last posture, in the world. */
  ankles: Vector3[] = [];
  readonly hips = new Vector3();
  private readonly face: Face;
  private readonly mask: Mesh;
  private readonly skin = new Skin();
  private readonly movers: ((posture: Posture) => void)[] = [];
  /** What its bones were last placed for. */
  private placed: "hidden" | "near" | "far" | undefined;

  constructor(readonly outfit: Outfit) {
    super();
    this.face = new Face(outfit.complexion);
    const { mask, bare } = makeSkull(new MeshLambertMaterial({ map: this.face }), this.face);
    this.mask = mask;
    this.add(mask);
    const placement = this.skin.addRigid([[mask.geometry.clone(), "white"]]);
    this.maskShape = this.skin.merged().setAttribute("uv", mask.geometry.getAttribute("uv"));
    this.movers.push(({ head }) => placement.compose(head.position, head.rotation, mask.scale));
    this.addHead(bare);
    this.addTrunk();
    for (const side of SIDES) {
      this.addLimbs(side);
      this.addHand(side);
    }
    this.shape = this.skin.merged();
    this.bones = this.skin.bones;
  }

  get expression(): Expression | undefined {
    return this.face.expression;
  }

  get facePixels(): number {
    return this.pixelsPerMetre * FACE_METRES;
  }

  express(expression: Expression): void {
    this.face.expression = expression;
  }

  show(posture: Posture, expression: Expression): void {
    this.express(expression);
    for (const move of this.movers) move(posture);
    this.placed = undefined;
    this.hips.copy(posture.trunk.pelvis.position).multiply(this.scale);
    this.ankles = SIDES.map((side) => posture.legs[side].end.position.clone().multiply(this.scale));
  }

  /** Readies its bones to be drawn. What the crowd is not to draw shrinks into the origin. */
  place(): void {
    this.mask.visible = this.facePixels > CELL;
    const wanted = this.visible ? (this.mask.visible ? "near" : "far") : "hidden";
    if (wanted === this.placed) return;
    this.placed = wanted;
    this.updateMatrix();
    this.skin.place(this.visible ? this.matrix : NOWHERE);
    if (this.mask.visible) this.bones[0]?.matrixWorld.copy(NOWHERE);
  }

  /** A crowd is one opaque mesh, so its people come and go at once. */
  fade(opacity: number): void {
    this.visible &&= opacity > 0.3;
  }

  override dispose(): void {
    discard(this);
  }

  private addHead(bare: BufferGeometry): void {
    const { complexion, hair, hairstyle } = this.outfit;
    const { mask } = this;
    const locks = garments.HAIRSTYLES[hairstyle]().map((shape): Piece => [shape, hair]);
    const placement = this.skin.addRigid([[bare, complexion.skin], ...locks]);
    this.movers.push(({ head }) => {
      mask.position.copy(head.position);
      mask.quaternion.copy(head.rotation);
      placement.compose(head.position, head.rotation, mask.scale);
    });
    this.addBending(BONES.neck, neckOf, [[loft(shapes.NECK), complexion.skin]]);
  }

  private addTrunk(): void {
    const { top, shirt, trousers, badge } = this.outfit;
    const pieces: Piece[] = [
      [loft(shapes.SHIRT, 20, 2.4), top],
      [loft(shapes.PELVIS, 20, 2.4), trousers],
      [loft(garments.COLLAR, 14), shirt ?? blend(top, "black", 0.15)],
    ];
    if (shirt) pieces.push([loft(garments.SHIRT_FRONT, 12, 6), shirt]);
    if (badge) pieces.push([loft(garments.BADGE, 8, 6).translate(0.09, 0, 0), "#ffd257"]);
    this.addBending(BONES.trunk, trunkOf, pieces);
  }

  private addLimbs(side: Side): void {
    const { complexion, top, longSleeves, trousers, shorts, shoes } = this.outfit;
    const { sleeve, arm, leg, foot } = limbsOf(side);
    const armPieces: Piece[] = longSleeves
      ? [
          [loft(shapes.ARM.slice(0, 4)), complexion.skin],
          [loft(garments.LONG_SLEEVE, 12), top],
        ]
      : [[loft(shapes.ARM), complexion.skin]];
    this.addBending(BONES.sleeve, sleeve, [[loft(longSleeves ? garments.SHOULDER : shapes.SLEEVE, 12), top]]);
    this.addBending(BONES.arm, arm, armPieces);
    const legPieces: Piece[] = shorts
      ? [
          [loft(garments.SHORTS, 12), trousers],
          [loft(shapes.LEGGING.slice(0, -3)), complexion.skin],
          [loft(garments.KNEE_PAD), "#2b2c31"],
          [loft(garments.SOCK, 10), "#f6f4ee"],
        ]
      : [
          [loft(garments.TROUSER_LEG, 12), trousers],
          [loft(shapes.ANKLE, 8), "#4a4a52"],
        ];
    this.addBending(BONES.leg, leg, legPieces);
    this.addBending(BONES.foot, foot, [
      [loft(shapes.SHOE, 10, 2.5), shoes],
      [loft(shapes.SOLE, 10, 4), blend(shoes, "#d8d2c4", 0.4)],
    ]);
  }

  private addHand(side: Side): void {
    const piece = (shape: BufferGeometry): Piece => {
      // Mirroring would turn it inside out.
      if (side === "right") shape.index?.array.reverse();
      return [shape, this.outfit.complexion.skin];
    };
    const palm = this.skin.addRigid([piece(makePalm())]);
    const digits = ANATOMY.map((digit) => {
      const [root = 0, ...rest] = digit.sections.map(([y]) => y);
      const heights = [root, ...digit.joints, rest.at(-1) ?? 0];
      return {
        digit,
        inHand: [] as Matrix4[],
        ...this.skin.addBending(heights, [piece(loft(digit.sections, 5))]),
      };
    });
    const mirror = new Vector3(OUTWARD[side], 1, 1);
    let shown: Fingers | undefined;
    this.movers.push(({ arms, fingers }) => {
      if (!shown || !lookAlike(shown, fingers[side])) {
        shown = fingers[side];
        for (const each of digits) {
          each.bend(bentDigit(each.digit, side, shown));
          each.inHand = each.placements.map((placement) => placement.clone());
        }
      }
      palm.compose(arms[side].end.position, arms[side].end.rotation, mirror);
      for (const { inHand, placements } of digits) {
        for (const [bone, placement] of inHand.entries()) placements[bone]?.multiplyMatrices(palm, placement);
      }
    });
  }

  private addBending(heights: number[], pathOf: PathOf, pieces: Piece[]): void {
    const { bend } = this.skin.addBending(heights, pieces);
    this.movers.push((posture) => bend(pathOf(posture)));
  }
}
