import { type VRM, VRMLoaderPlugin } from "@pixiv/three-vrm";
import type { Object3D } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

export interface Model {
  scene: Object3D;
  /** Unset for plain glTF. */
  vrm: VRM | undefined;
}

/** The parts of a glTF's JSON that say whether it can be read here. */
interface Contents {
  asset?: { version?: string };
  extensionsUsed?: string[];
  extensionsRequired?: string[];
  buffers?: { uri?: string }[];
  images?: { uri?: string }[];
}

/** Bytes from the start of a binary glTF. */
const HEADER = { totalLength: 8, jsonLength: 12, json: 20 };

/** Reads VRM or glTF, or fails with a sentence for the user. */
export async function readModel(file: ArrayBuffer): Promise<Model> {
  refuseUnsupported(readContents(file));
  const loader = new GLTFLoader()
    .setMeshoptDecoder(MeshoptDecoder)
    .register((parser) => new VRMLoaderPlugin(parser, { autoUpdateHumanBones: false }));
  const { scene, userData } = await loader.parseAsync(file, "").catch((cause) => {
    // What the loaders raise on purpose says what is wrong, such as the bones that a VRM lacks.
    const detail = cause?.name === "Error" ? ` (${cause.message})` : "";
    throw new Error(`The file is damaged${detail}. Download or export it again.`, { cause });
  });
  if (!scene) throw new Error("The file holds no scene. Export the whole character.");
  return { scene, vrm: userData.vrm ?? undefined };
}

function readContents(file: ArrayBuffer): Contents {
  const text = (start: number, end?: number) => new TextDecoder().decode(file.slice(start, end));
  const number = (offset: number) => new DataView(file).getUint32(offset, true);
  const binary = text(0, 4) === "glTF";
  if (binary && (file.byteLength < HEADER.json || file.byteLength < number(HEADER.totalLength))) {
    throw new Error("The file is cut short. Download or export it again.");
  }
  const contents = parse(binary ? text(HEADER.json, HEADER.json + number(HEADER.jsonLength)) : text(0));
  if (!contents || !String(contents.asset?.version).startsWith("2.")) {
    throw new Error("This is not a VRM or glTF 2 file. Choose a .vrm or .glb; Blender converts FBX to .glb.");
  }
  return contents;
}

function parse(json: string): Contents | null {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}

/** The decoders for Draco and KTX2 need workers, which the page's security policy forbids. */
function refuseUnsupported({ extensionsUsed, extensionsRequired, buffers, images }: Contents): void {
  if (extensionsUsed?.includes("KHR_draco_mesh_compression")) {
    throw new Error("Draco compression is not supported. Export the avatar uncompressed, or with meshopt.");
  }
  if (extensionsRequired?.includes("KHR_texture_basisu")) {
    throw new Error("KTX2 textures are not supported. Export the avatar with PNG, JPEG or WebP textures.");
  }
  const outside = [buffers, images].flat().find((part) => part?.uri && !part.uri.startsWith("data:"));
  if (outside) {
    throw new Error(`The avatar needs another file, ${outside.uri}. Export it as a single .glb.`);
  }
}
