import { MathUtils, Mesh, PlaneGeometry, ShaderMaterial, Uniform } from "three";
import { Z } from "../maths";
import type { Frame } from "./posture";

const vertexShader = /* glsl */ `
  varying vec2 offset;
  void main() {
    offset = uv * 2.0 - 1.0;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

const fragmentShader = /* glsl */ `
  uniform float darkness;
  varying vec2 offset;
  void main() {
    gl_FragColor = vec4(0.06, 0.06, 0.16, darkness * pow(1.0 - smoothstep(0.0, 1.0, length(offset)), 1.5));
  }`;

/** The dark patch right under a foot. Without it, a figure seems to hover. */
export class ContactShadow extends Mesh {
  strength = 1;
  private readonly darkness: Uniform<number>;

  constructor() {
    const darkness = new Uniform(0);
    super(
      new PlaneGeometry(0.36, 0.58).rotateX(-Math.PI / 2),
      new ShaderMaterial({
        vertexShader,
        fragmentShader,
        uniforms: { darkness },
        transparent: true,
        depthWrite: false,
      }),
    );
    this.darkness = darkness;
    this.renderOrder = -1;
  }

  follow(foot: Frame): void {
    const forward = Z.clone().applyQuaternion(foot.rotation);
    this.position.copy(foot.position).addScaledVector(forward, 0.07).setY(0);
    this.rotation.y = Math.atan2(forward.x, forward.z);
    this.darkness.value = 0.75 * this.strength * (1 - MathUtils.smoothstep(foot.position.y, 0.08, 0.4));
  }
}
