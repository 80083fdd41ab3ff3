import {
  Box3,
  Group,
  NeutralToneMapping,
  NoToneMapping,
  type PerspectiveCamera,
  Scene,
  Vector3,
  WebGLRenderer,
  type WebXRManager,
} from "three";
import { easing } from "../maths";
import { Backdrop } from "./backdrop";
import { Board } from "./board";
import { FramingCamera } from "./camera";
import { EyeCamera } from "./eye-camera";
import { Lighting } from "./lighting";
import { affordsFinery, Resolution } from "./quality";
import { MIDDLE, type Spot } from "./spot";

const EMPTY_STAGE = [new Vector3(-1.8, -0.06, 0), new Vector3(1.8, 2.2, 0.6)];
/** Radians by which the outside view of an encounter is turned, so that nobody hides the other or the board. */
const ASIDE = -1.35;
/** The window's width over the height from which the board fits beside a person. */
const WIDE = 6 / 5;

/** Somebody whom the viewer faces. */
export interface Encounter {
  spot: Spot;
  face: Vector3;
  /** Points that the viewer should see of them. */
  bust: Vector3[];
  /** The viewer's. Null to see both from outside. */
  eyes: Vector3 | null;
}

/** The lit space that figures stand in, and the camera on it. */
export class Studio {
  readonly scene = new Scene();
  private readonly renderer: WebGLRenderer;
  private readonly camera = new FramingCamera();
  private readonly eyeCamera = new EyeCamera();
  private inUse: PerspectiveCamera;
  private readonly board = new Board();
  private spot = MIDDLE;
  private readonly backdrop = new Backdrop();
  private readonly lighting = new Lighting();
  private readonly set = new Group().add(this.backdrop, this.lighting, this.board);
  private readonly resolution = new Resolution();
  private points = EMPTY_STAGE;
  private radius = 2;
  private layout = "";

  /** Null if the browser has no WebGL 2. Figures stay within `clearing`. */
  static open(canvas: HTMLCanvasElement, clearing: HTMLElement): Studio | null {
    const context = canvas.getContext("webgl2", { antialias: affordsFinery(), alpha: false });
    return context && new Studio(canvas, context, clearing);
  }

  private constructor(
    readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    readonly clearing: HTMLElement,
  ) {
    this.renderer = new WebGLRenderer({ canvas, context });
    this.renderer.shadowMap.enabled = true;
    this.renderer.xr.enabled = true;
    this.camera.listenTo(canvas);
    this.inUse = this.camera;
    this.scene.add(this.set);
  }

  /** Draws a frame that shows these points. With none, the camera stays where the last ones were. */
  draw(points: Vector3[], encounter: Encounter | null, prompts: string[], step: number): void {
    if (points.length) {
      if (this.points === EMPTY_STAGE) this.camera.cut();
      this.points = points;
    }
    const all = new Box3().setFromPoints(this.points);
    const centre = all.getCenter(new Vector3());
    const radius = all.max.distanceTo(centre) + 0.3;
    this.radius += (radius - this.radius) * easing(step, 1);
    this.spot = encounter?.spot ?? MIDDLE;
    this.set.visible = true;
    this.renderer.toneMapping = NeutralToneMapping;
    this.fitWindow(step);
    const clearing = this.clearing.getBoundingClientRect();
    const isBeside = encounter && this.canvas.clientWidth > WIDE * this.canvas.clientHeight;
    this.board.hang(prompts, this.spot, isBeside ? "beside" : "above");
    if (encounter?.eyes) this.lookThrough(encounter.eyes, encounter, clearing, step);
    else this.lookOn(encounter, clearing, step);
    this.lighting.cover(centre, radius, this.spot.bearing);
    this.renderer.render(this.scene, this.inUse);
  }

  /** Draws a frame of a place that brings its own scenery, lights and camera, and is not over-lit. */
  drawElsewhere(camera: PerspectiveCamera, step: number): void {
    this.set.visible = false;
    this.renderer.toneMapping = NoToneMapping;
    this.inUse = camera;
    if (!this.xr.isPresenting) this.fitWindow(step);
    this.renderer.render(this.scene, camera);
  }

  /** How far right a point appears, from -1 to 1. */
  screenX(point: Vector3): number {
    return point.clone().project(this.inUse).x;
  }

  get xr(): WebXRManager {
    return this.renderer.xr;
  }

  get size(): [width: number, height: number] {
    return [Math.max(this.canvas.clientWidth, 1), Math.max(this.canvas.clientHeight, 1)];
  }

  private lookThrough(eyes: Vector3, { face, bust }: Encounter, clearing: DOMRect, step: number): void {
    const camera = this.use(this.eyeCamera);
    camera.frame(eyes, face, [...bust, ...this.board.surroundings], step);
    camera.resize(...this.size, clearing);
    this.backdrop.light(this.spot.place, this.radius);
  }

  private lookOn(encounter: Encounter | null, clearing: DOMRect, step: number): void {
    const camera = this.use(this.camera);
    const points = [...this.points, ...this.board.surroundings];
    camera.bearing = encounter ? encounter.spot.bearing + ASIDE : 0;
    camera.resize(...this.size, clearing);
    camera.frame(points, new Box3().setFromPoints(points).getCenter(new Vector3()), step);
    this.backdrop.light(camera.target, this.radius);
  }

  private use<Camera extends FramingCamera | EyeCamera>(camera: Camera): Camera {
    if (camera !== this.inUse) camera.cut();
    this.inUse = camera;
    return camera;
  }

  private fitWindow(step: number): void {
    const [width, height] = this.size;
    const ratio = this.resolution.pixelRatio(step, width * height);
    const layout = [width, height, ratio].join();
    if (layout !== this.layout) this.renderer.setDrawingBufferSize(width, height, ratio);
    this.layout = layout;
    this.lighting.suit(this.canvas.height);
  }
}
