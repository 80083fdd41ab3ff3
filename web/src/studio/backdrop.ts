import { BackSide, BoxGeometry, Mesh, ShaderMaterial, Uniform, Vector3 } from "three";

const vertexShader = /* glsl */ `
  varying vec3 sight;
  void main() {
    sight = position;
    gl_Position = projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0);
  }`;

// Colours are as the screen shows them. One pass with no lights or textures keeps software rendering quick.
const fragmentShader = /* glsl */ `
  uniform vec3 centre;
  uniform float radius;
  varying vec3 sight;

  const vec3 ZENITH = vec3(0.11, 0.12, 0.31);
  const vec3 HORIZON = vec3(0.30, 0.27, 0.55);
  const vec3 GLOW = vec3(0.30, 0.17, 0.13);
  const vec3 FLOOR = vec3(0.31, 0.29, 0.56);
  const vec3 POOL = vec3(0.80, 0.73, 0.85);

  void main() {
    vec3 ray = normalize(sight);
    vec2 spot = cameraPosition.xz + ray.xz * cameraPosition.y / max(-ray.y, 1e-3);
    float reach = distance(spot, centre.xz) / radius;
    float light = 1.0 / (1.0 + 0.6 * reach * reach);

    vec2 toLine = abs(fract(spot + 0.5) - 0.5) / fwidth(spot);
    float grid = max(0.0, 1.0 - 0.8 * min(toLine.x, toLine.y)) / (1.0 + 0.35 * reach * reach * reach);
    vec3 ground = mix(FLOOR, POOL, light) + 0.07 * grid;

    vec2 bearing = normalize(centre.xz - cameraPosition.xz);
    float aside = length(ray.xz - bearing);
    vec3 sky = mix(ZENITH, HORIZON, 1.0 - smoothstep(-0.16, 0.07, ray.y));
    sky += GLOW * exp(-16.0 * aside * aside - 110.0 * (ray.y + 0.11) * (ray.y + 0.11));

    float haze = ray.y > 0.0 ? 1.0 : smoothstep(0.2, 3.6, reach);
    vec3 colour = mix(ground, sky, haze);
    float dither = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.0058)))) - 0.5;
    gl_FragColor = vec4(colour + dither / 255.0, 1.0);
  }`;

/** A dusk sky that melts into the floor, with lines a metre apart and a pool of light. */
export class Backdrop extends Mesh {
  private readonly pool: { centre: Uniform<Vector3>; radius: Uniform<number> };

  constructor() {
    const uniforms = { centre: new Uniform(new Vector3()), radius: new Uniform(1) };
    super(
      new BoxGeometry(2, 2, 2),
      new ShaderMaterial({ vertexShader, fragmentShader, uniforms, side: BackSide, depthWrite: false }),
    );
    this.pool = uniforms;
    this.frustumCulled = false;
  }

  light(centre: Vector3, radius: number): void {
    this.pool.centre.value.copy(centre);
    this.pool.radius.value = radius;
  }
}
