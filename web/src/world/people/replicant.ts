import {
  CylinderGeometry,
  DoubleSide,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PlaneGeometry,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { easing } from "../../maths";
import { decodeImage, dyed, Sheet } from "../meshes";
import type { Cutout, Inhabitant } from "../protocol";

const PIXELS = 512;
/** Metres. A picture that ends higher above the floor has no legs. */
const LEGLESS = 0.3;
/** Metres that a standing person's head sinks when they sit. */
const SITTING = 0.42;
const SECONDS_TO_FOLLOW = 0.12;

/** A visitor's live picture, upright and turned to the camera. An upper body rises from a round stand. */
export class Replicant extends Group {
  /** Metres from the floor to the top of the picture. 0 until there is one. */
  height = 0;
  private readonly sheet = new Sheet(PIXELS, PIXELS);
  private readonly picture = new Mesh(
    new PlaneGeometry().translate(0, 0.5, 0),
    new MeshBasicMaterial({ map: this.sheet, alphaTest: 0.5, alphaToCoverage: true, side: DoubleSide }),
  );
  private readonly stand = makeStand();
  private shown: Cutout | undefined;
  private isDecoding = false;
  private sunk = 0;

  constructor() {
    super();
    this.picture.castShadow = this.stand.castShadow = true;
    this.add(this.picture, this.stand);
    this.visible = false;
  }

  /** A picture that comes while the last is being decoded is dropped. */
  async receive(cutout: Cutout): Promise<void> {
    if (!cutout.image || this.isDecoding) return;
    this.isDecoding = true;
    const image = await decodeImage(cutout.image).finally(() => (this.isDecoding = false));
    if (!image) return;
    this.sheet.pen.clearRect(0, 0, PIXELS, PIXELS);
    this.sheet.pen.drawImage(image, 0, 0, PIXELS, PIXELS);
    this.sheet.needsUpdate = true;
    this.shown = cutout;
    image.close();
  }

  show({ at: [x, z], seated }: Inhabitant, camera: Vector3, step: number): void {
    if (!this.shown) return;
    const { width, height, bottom, offset } = this.shown;
    const share = this.height ? easing(step, SECONDS_TO_FOLLOW) : 1;
    this.position.lerp(new Vector3(x, 0, z), share);
    this.rotation.y = Math.atan2(camera.x - this.position.x, camera.z - this.position.z);
    this.sunk += ((seated ? SITTING : 0) - this.sunk) * share;
    const lowerEdge = bottom - this.sunk;
    this.picture.position.set(offset, lowerEdge, 0);
    this.picture.scale.set(width, height, 1);
    this.stand.visible = bottom > LEGLESS;
    this.stand.scale.y = Math.max(lowerEdge + 0.03, 0.01);
    this.height = lowerEdge + height;
    this.visible = true;
  }
}

/** A metre high. */
function makeStand(): Mesh {
  const drum = (top: number, foot: number, from: number, to: number, colour: string) =>
    dyed(new CylinderGeometry(top, foot, to - from, 28).translate(0, (from + to) / 2, 0), colour);
  const shape = mergeGeometries([
    drum(0.22, 0.24, 0, 0.03, "#2b3057"),
    drum(0.29, 0.15, 0.03, 0.96, "#3d4478"),
    drum(0.3, 0.3, 0.96, 1, "#2fd0c5"),
  ]);
  return new Mesh(shape, new MeshLambertMaterial({ vertexColors: true }));
}
