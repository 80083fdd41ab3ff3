import { Frustum, Matrix4, type PerspectiveCamera, Sphere, Vector3 } from "three";

/** Metres from somebody's middle within which they may soon show, as the camera turns. */
const REACH = 1.3;

/** How large things are in the picture of a camera. */
export class Sight {
  readonly eye: Vector3;
  private readonly frustum: Frustum;
  private readonly focalLength: number;

  /** `height` is the picture's, in pixels. */
  constructor(camera: PerspectiveCamera, height: number) {
    this.eye = camera.getWorldPosition(new Vector3());
    const { projectionMatrix, matrixWorldInverse } = camera;
    const projection = new Matrix4().multiplyMatrices(projectionMatrix, matrixWorldInverse);
    this.frustum = new Frustum().setFromProjectionMatrix(projection);
    this.focalLength = (projectionMatrix.elements[5] * height) / 2;
  }

  /** Of somebody whose middle is at this point. 0 if they are out of the picture. */
  pixelsPerMetre(middle: Vector3): number {
    const isInView = this.frustum.intersectsSphere(new Sphere(middle, REACH));
    return isInView ? this.focalLength / middle.distanceTo(this.eye) : 0;
  }
}
