import { Group, type Material, Mesh, type Object3D } from "three";
import type { Expression } from "../motion/expression";
import { SIDES } from "../motion/pose";
import { ContactShadow } from "./contact-shadow";
import { Face } from "./face";
import { Hand } from "./hand";
import { makeHead } from "./head";
import { Loft } from "./loft";
import type { Look } from "./look";
import { limbsOf, neckOf, type PathOf, trunkOf } from "./paths";
import type { Frame, Posture } from "./posture";
import * as shapes from "./shapes";
import { type Wardrobe, wardrobe } from "./wardrobe";

const TRUNK_DETAIL = { sides: 24, squareness: 2.4 };

/** A person in sportswear. */
export class Figure extends Group implements Look {
  private readonly face = new Face();
  private readonly wardrobe: Wardrobe;
  private readonly contactShadows: ContactShadow[] = [];
  /** One for each part, to put it in its place. */
  private readonly movers: ((posture: Posture) => void)[] = [];

  constructor(colour: string) {
    super();
    this.wardrobe = wardrobe(colour, this.face);
    const { kit, leggings, skin, trim } = this.wardrobe;
    this.addRigid(makeHead(this.wardrobe, this.face), ({ head }) => head);
    this.addBending(new Loft(shapes.NECK), skin, neckOf);
    this.addBending(new Loft(shapes.SHIRT, TRUNK_DETAIL), kit, trunkOf);
    this.addBending(new Loft(shapes.PELVIS, TRUNK_DETAIL), leggings, trunkOf);

    for (const side of SIDES) {
      const { sleeve, arm, leg, foot } = limbsOf(side);
      const hand = new Hand(side, skin);
      this.addRigid(hand, ({ arms }) => arms[side].end);
      this.movers.push(({ fingers }) => hand.bend(fingers[side]));
      this.addBending(new Loft(shapes.SLEEVE), kit, sleeve);
      this.addBending(new Loft(shapes.ARM, { sides: 12 }), skin, arm);
      this.addBending(new Loft(shapes.LEGGING, { steps: 3 }), leggings, leg);
      this.addBending(new Loft(shapes.ANKLE, { sides: 10, steps: 1 }), skin, leg);
      this.addBending(new Loft(shapes.SHOE, { squareness: 2.5 }), kit, foot);
      this.addBending(new Loft(shapes.SOLE, { squareness: 4 }), trim, foot);

      const shadow = new ContactShadow();
      this.add(shadow);
      this.contactShadows.push(shadow);
      this.movers.push(({ legs }) => shadow.follow(legs[side].end));
    }
  }

  show(posture: Posture, expression: Expression): void {
    this.face.expression = expression;
    for (const move of this.movers) move(posture);
  }

  fade(opacity: number): void {
    for (const material of Object.values(this.wardrobe)) material.opacity = opacity;
    for (const shadow of this.contactShadows) shadow.strength = opacity;
  }

  override dispose(): void {
    this.removeFromParent();
    this.face.dispose();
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

  private addBending(loft: Loft, material: Material, pathOf: PathOf): void {
    this.addSolid(new Mesh(loft, material));
    this.movers.push((posture) => loft.bend(pathOf(posture)));
  }

  private addSolid(part: Object3D): void {
    part.traverse((mesh) => {
      mesh.castShadow = mesh.receiveShadow = true;
      mesh.frustumCulled = false; // Bending leaves the bounds behind.
    });
    this.add(part);
  }
}
