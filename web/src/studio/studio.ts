import { Box3, NeutralToneMapping, Scene, Vector3, WebGLRenderer } from "three";
import { easing } from "../maths";
import { Backdrop } from "./backdrop";
import { FramingCamera } from "./camera";
import { Lighting } from "./lighting";
import { affordsAntialiasing, Resolution } from "./quality";

const EMPTY_STAGE = [new Vector3(-1.8, -0.06, 0), new Vector3(1.8, 2.2, 0.6)];

/** The lit space that figures stand in, and the camera on it. */
export class Studio {
  readonly scene = new Scene();
  private readonly renderer: WebGLRenderer;
  private readonly camera: FramingCamera;
  private readonly backdrop = new Backdrop();
  private readonly lighting = new Lighting();
  private readonly resolution = new Resolution();
  private points = EMPTY_STAGE;
  private radius = 2;
  private layout = "";

  /** Null if the browser has no WebGL 2. Figures stay within `clearing`, which starts at the canvas's top. */
  static open(canvas: HTMLCanvasElement, clearing: HTMLElement): Studio | null {
    const context = canvas.getContext("webgl2", { antialias: affordsAntialiasing(), alpha: false });
    return context && new Studio(canvas, context, clearing);
  }

  private constructor(
    private readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    private readonly clearing: HTMLElement,
  ) {
    this.renderer = new WebGLRenderer({ canvas, context });
    this.renderer.shadowMap.enabled = true;
    this.renderer.toneMapping = NeutralToneMapping;
    this.camera = new FramingCamera(canvas);
    this.scene.add(this.backdrop, this.lighting);
  }

  /** Draws a frame that shows these points. With none, the camera stays where the last ones were. */
  draw(points: Vector3[], step: number): void {
    if (points.length) {
      if (this.points === EMPTY_STAGE) this.camera.cut();
      this.points = points;
    }
    const all = new Box3().setFromPoints(this.points);
    const centre = all.getCenter(new Vector3());
    const radius = all.max.distanceTo(centre) + 0.3;
    this.radius += (radius - this.radius) * easing(step, 1);
    this.fitWindow(step);
    this.camera.frame(this.points, centre, step);
    this.backdrop.light(this.camera.target, this.radius);
    this.lighting.cover(centre, radius);
    this.renderer.render(this.scene, this.camera);
  }

  /** How far right a point appears, from -1 to 1. */
  screenX(point: Vector3): number {
    return point.clone().project(this.camera).x;
  }

  private fitWindow(step: number): void {
    const [width, height] = [Math.max(this.canvas.clientWidth, 1), Math.max(this.canvas.clientHeight, 1)];
    const ratio = this.resolution.pixelRatio(step, width * height);
    this.camera.resize(width, height, this.clearing.getBoundingClientRect());
    const layout = [width, height, ratio].join();
    if (layout !== this.layout) this.renderer.setDrawingBufferSize(width, height, ratio);
    this.layout = layout;
    this.lighting.suit(this.canvas.height);
  }
}
