import { Group, type Material, Mesh, type Object3D } from "three";
import { JOINTS, type Joints, type Pose } from "../motion/pose";
import { ContactShadow } from "./contact-shadow";
import { makeHand } from "./hand";
import { makeHead } from "./head";
import { Loft, type Path } from "./loft";
import { footPath, limbPath, neckPath, trunkPath } from "./paths";
import { type Frame, findPosture, type Posture } from "./posture";
import * as shapes from "./shapes";
import { type Wardrobe, wardrobe } from "./wardrobe";

const TRUNK_DETAIL = { sides: 28, squareness: 2.4 };

/** A person in sportswear, posed from 15 joints. */
export class Figure extends Group {
  private readonly wardrobe: Wardrobe;
  private readonly contactShadows: ContactShadow[] = [];
  /** One for each part, to put it in its place. */
  private readonly movers: ((posture: Posture) => void)[] = [];

  constructor(colour: string) {
    super();
    this.wardrobe = wardrobe(colour);
    const { shirt, leggings, skin, shoes, soles } = this.wardrobe;
    this.addRigid(makeHead(this.wardrobe), ({ head }) => head);
    this.addBending(
      ({ trunk, head }) => neckPath(trunk.chest, head, shapes.NECK_LENGTH),
      [[new Loft(shapes.NECK), skin]],
    );
    this.addBending(
      ({ trunk }) => trunkPath(trunk, shapes.TRUNK_LENGTH),
      [
        [new Loft(shapes.SHIRT, TRUNK_DETAIL), shirt],
        [new Loft(shapes.PELVIS, TRUNK_DETAIL), leggings],
      ],
    );
    for (const side of ["left", "right"] as const) {
      this.addRigid(makeHand(side, skin), ({ arms }) => arms[side].end);
      this.addBending(
        ({ arms }) => limbPath(arms[side], ...shapes.ARM_BONES),
        [
          [new Loft(shapes.SLEEVE), shirt],
          [new Loft(shapes.ARM, { sides: 14, steps: 4 }), skin],
        ],
      );
      this.addBending(
        ({ legs }) => limbPath(legs[side], ...shapes.LEG_BONES),
        [
          [new Loft(shapes.LEGGING, { steps: 4 }), leggings],
          [new Loft(shapes.ANKLE, { sides: 12, steps: 2 }), skin],
        ],
      );
      this.addBending(
        ({ legs }) => footPath(legs[side].end, legs[side].toes, shapes.BALL_OF_FOOT),
        [
          [new Loft(shapes.SHOE, { steps: 2, squareness: 2.5 }), shoes],
          [new Loft(shapes.SOLE, { steps: 2, squareness: 4 }), soles],
        ],
      );
      const shadow = new ContactShadow();
      this.add(shadow);
      this.contactShadows.push(shadow);
      this.movers.push(({ legs }) => shadow.follow(legs[side].end));
    }
  }

  /** `size` is relative to a person of 1.74 m. */
  pose(joints: Joints, rotations: Pose["rotations"], size: number): void {
    const unscaled = { ...joints };
    for (const joint of JOINTS) unscaled[joint] = joints[joint].clone().divideScalar(size);
    const posture = findPosture(unscaled, rotations);
    this.scale.setScalar(size);
    for (const move of this.movers) move(posture);
  }

  fade(opacity: number): void {
    this.visible = opacity > 0;
    for (const material of Object.values(this.wardrobe)) material.opacity = opacity;
    for (const shadow of this.contactShadows) shadow.strength = opacity;
  }

  override dispose(): void {
    this.removeFromParent();
    this.traverse((part) => {
      if (!(part instanceof Mesh)) return;
      part.geometry.dispose();
      part.material.dispose();
    });
  }

  private addRigid(part: Object3D, frameOf: (posture: Posture) => Frame): void {
    this.addSolid(part);
    this.movers.push((posture) => {
      const { position, rotation } = frameOf(posture);
      part.position.copy(position);
      part.quaternion.copy(rotation);
    });
  }

  private addBending(pathOf: (posture: Posture) => Path, layers: [Loft, Material][]): void {
    for (const [loft, material] of layers) this.addSolid(new Mesh(loft, material));
    this.movers.push((posture) => {
      const path = pathOf(posture);
      for (const [loft] of layers) loft.bend(path);
    });
  }

  private addSolid(part: Object3D): void {
    part.traverse((mesh) => {
      mesh.castShadow = mesh.receiveShadow = true;
      mesh.frustumCulled = false; // Bending leaves the bounds behind.
    });
    this.add(part);
  }
}
