import type { VRMExpressionManager } from "@pixiv/three-vrm";
import { MathUtils, Mesh, type Object3D } from "three";
import type { Expression } from "../motion/expression";
import { SIDES, type Side } from "../motion/pose";
import type { Model } from "./file";

/** A shape's weight for an expression. What lies outside 0 to 1 is cut off. */
type Weight = (expression: Expression) => number;
type Shapes = Record<string, Weight>;

const ARKIT: Shapes = {
  jawOpen: ({ mouthOpen }) => 0.8 * mouthOpen,
  browInnerUp: ({ leftBrow, rightBrow }) => (leftBrow + rightBrow) / 2,
  ...onBothSides((side) => ({
    [`mouthSmile${side}`]: ({ smile }) => smile,
    [`mouthFrown${side}`]: ({ smile }) => -smile,
    [`cheekSquint${side}`]: ({ smile }) => 0.5 * smile,
    [`eyeBlink${side}`]: (face) => 1 - face[`${side}EyeOpen`],
    [`browOuterUp${side}`]: (face) => face[`${side}Brow`],
    [`browDown${side}`]: (face) => -face[`${side}Brow`],
  })),
};

const VALID: Shapes = {
  MouthOpen_h: ({ mouthOpen }) => mouthOpen,
  t_MouthOpen_h: ({ mouthOpen }) => mouthOpen,
  ...onBothSides((side, initial) => ({
    [`${initial}smileClose_h`]: ({ smile }) => smile * (1.7 - smile),
    [`${initial}smileOpen_h`]: ({ smile }) => 0.7 * smile * Math.abs(smile),
    [`${initial}mouthSad_h`]: ({ smile }) => -smile,
    [`${initial}eyeClose_h`]: (face) => 1 - face[`${side}EyeOpen`],
    [`${initial}browUp_h`]: (face) => face[`${side}Brow`],
    [`${initial}${initial}browUp_h`]: (face) => face[`${side}Brow`],
    [`${initial}browDown_h`]: (face) => -face[`${side}Brow`],
  })),
};

/** VRM's emotions move the whole face, and often shut the eyes, so they are used in part. */
const VRM_PRESETS: Shapes = {
  aa: ({ mouthOpen }) => mouthOpen,
  happy: ({ smile }) => 0.5 * smile * Math.abs(smile),
  sad: ({ smile }) => -0.6 * smile,
  surprised: ({ leftBrow, rightBrow }) => 0.2 * (leftBrow + rightBrow),
  angry: ({ leftBrow, rightBrow }) => -0.2 * (leftBrow + rightBrow),
};
const VRM_WINKS: Shapes = {
  blinkLeft: ({ leftEyeOpen }) => 1 - leftEyeOpen,
  blinkRight: ({ rightEyeOpen }) => 1 - rightEyeOpen,
};
const VRM_BLINK: Shapes = { blink: ({ leftEyeOpen, rightEyeOpen }) => 1 - (leftEyeOpen + rightEyeOpen) / 2 };

const MORPHS = new Map(Object.entries({ ...ARKIT, ...VALID }).map(([name, weight]) => [plain(name), weight]));

/** One shape of a model's face, and what pulls it. */
interface Control {
  weight: Weight;
  set(value: number): void;
}

/** Moves a model's face by whichever shapes it has. One without any keeps a still face. */
export class Puppet {
  private readonly controls: Control[];
  private readonly presets: VRMExpressionManager | undefined;

  constructor({ scene, vrm }: Model) {
    const morphs = morphControls(scene);
    const presets = vrm?.expressionManager;
    // ARKit's shapes are finer than VRM's presets, but a stray one or two do not make a face.
    const complete = new Set(morphs.map(({ weight }) => weight)).size > Object.keys(ARKIT).length / 2;
    this.controls = presets && !complete ? presetControls(presets) : morphs;
    this.presets = complete ? undefined : presets;
  }

  /** Call it after a VRM's own update, which clears the morphs that its expressions are made of. */
  show(expression: Expression): void {
    for (const { weight, set } of this.controls) set(MathUtils.clamp(weight(expression), 0, 1));
    this.presets?.update();
  }
}

function morphControls(scene: Object3D): Control[] {
  const controls: Control[] = [];
  scene.traverse((mesh) => {
    if (!(mesh instanceof Mesh)) return;
    const { morphTargetDictionary = {}, morphTargetInfluences = [] } = mesh;
    for (const [name, index] of Object.entries(morphTargetDictionary)) {
      const weight = MORPHS.get(plain(name));
      if (weight) controls.push({ weight, set: (value) => (morphTargetInfluences[index] = value) });
    }
  });
  return controls;
}

function presetControls(presets: VRMExpressionManager): Control[] {
  const winks = Object.keys(VRM_WINKS).every((name) => presets.getExpression(name)?.binds.length);
  return Object.entries({ ...VRM_PRESETS, ...(winks ? VRM_WINKS : VRM_BLINK) }).map(([name, weight]) => ({
    weight,
    set: (value) => presets.setValue(name, value),
  }));
}

/** A morph's name without its mesh's prefix or its case, and with ARKit's `_L` and `_R` spelt out. */
function plain(name: string): string {
  return name.toLowerCase().replace(/^.*\./, "").replace(/_l$/, "left").replace(/_r$/, "right");
}

function onBothSides(shapes: (side: Side, initial: string) => Shapes): Shapes {
  return Object.assign({}, ...SIDES.map((side) => shapes(side, side.charAt(0))));
}
