import { type BufferGeometry, Group, Mesh, SphereGeometry, TorusGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { Loft, type Section } from "./loft";
import { HAIR, HEADBAND, NOSE, SKULL } from "./shapes";
import type { Wardrobe } from "./wardrobe";

/** A head that faces +Z, with the base of the skull at the origin. Dark hair and eyes show its turn from afar. */
export function makeHead({ skin, hair, trim }: Wardrobe): Group {
  const ears = pair((side) => oval(0.009, 0.022, 0.014).translate(side * 0.08, 0.062, 0.002));
  const eyes = pair((side) => oval(0.0085, 0.012, 0.006).translate(side * 0.033, 0.076, 0.088));
  const brows = pair((side) =>
    arc(0.03, 0.0032, 0.95)
      .rotateY(side * 0.42)
      .translate(side * 0.034, 0.101, 0.089),
  );
  const smile = arc(0.04, 0.0026, 0.95).rotateZ(Math.PI).rotateX(-0.3).translate(0, 0.011, 0.0965);
  const onSkull = (sections: Section[]) =>
    new Loft(sections, { sides: 22, steps: 2 }).rotateX(-0.62).translate(0, 0.084, -0.003);
  return new Group().add(
    new Mesh(mergeGeometries([new Loft(SKULL, { sides: 22 }), new Loft(NOSE, { sides: 8 }), ...ears]), skin),
    new Mesh(mergeGeometries([onSkull(HAIR), smile, ...brows, ...eyes]), hair),
    new Mesh(onSkull(HEADBAND), trim),
  );
}

function pair(make: (side: number) => BufferGeometry): BufferGeometry[] {
  return [make(1), make(-1)];
}

function oval(x: number, y: number, z: number): BufferGeometry {
  return new SphereGeometry(1, 8, 6).scale(x, y, z).deleteAttribute("uv");
}

/** An arch with its top at the origin. */
function arc(radius: number, thickness: number, radians: number): BufferGeometry {
  return new TorusGeometry(radius, thickness, 4, 6, radians)
    .rotateZ((Math.PI - radians) / 2)
    .translate(0, -radius, 0)
    .deleteAttribute("uv");
}
