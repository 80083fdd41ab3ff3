// The page's drawing of a world without its controls or its clock, for `test_scenery.py` to bundle and drive.
import { Cast } from "../../web/src/cast";
import { Studio } from "../../web/src/studio/studio";
import { WorldView } from "../../web/src/world/view";

const studio = Studio.open(document.querySelector("#view"), document.querySelector("#clearing"));
const cast = new Cast(studio.scene);
const view = new WorldView(studio);
const { renderer } = studio;
const render = renderer.render.bind(renderer);
const seen = {};
// Drawing without a graphics card is slow, so it is done only when asked for.
renderer.render = (scene, camera) => {
  camera.updateMatrixWorld();
  Object.assign(seen, { scene, camera });
};
const vector = (point) => studio.scene.position.clone().set(...point);
const crowd = () => studio.scene.getObjectByProperty("isSkinnedMesh", true);
let now = 0;

window.scenery = {
  view,
  cast,

  /** Takes an update if there is one, lets `step` seconds pass and returns where the camera then is. */
  advance(update, lens, step) {
    now += step;
    if (update) {
      cast.receive(update.bodies, now);
      view.receive(update.world);
    }
    const performers = [...cast.performers.values()];
    for (const performer of performers) performer.animate(now, step);
    view.draw(performers, lens, step, this.headset);
    return seen.camera.position.toArray();
  },

  /** Draws from now on through a camera at this point that looks along -z, or without one as before. */
  wear(point) {
    this.headset = point && seen.camera.clone();
    this.headset?.position.set(...point);
    this.headset?.rotation.set(0, 0, 0);
  },

  /** Draws, and returns what that took and what the graphics card holds. */
  draw() {
    renderer.info.autoReset = false; // Or the shadows would not count.
    renderer.info.reset();
    render(seen.scene, seen.camera);
    const { calls, triangles } = renderer.info.render;
    return { calls, triangles, ...renderer.info.memory };
  },

  eyes: (body) => cast.performers.get(body).eyes?.position.toArray(),

  ball: () => view.ball.ball.position.toArray(),

  /** Where a point of the world is on the page. */
  locate(point) {
    const { x, y } = vector(point).project(seen.camera);
    return [((1 + x) * innerWidth) / 2, ((1 - y) * innerHeight) / 2];
  },

  /** The colour that is drawn over a point of the world. */
  colourAt(point) {
    this.draw();
    const [x, y] = this.locate(point);
    const [context, pixel] = [renderer.getContext(), new Uint8Array(4)];
    const scale = context.drawingBufferWidth / innerWidth;
    context.readPixels(x * scale, (innerHeight - y) * scale, 1, 1, context.RGBA, context.UNSIGNED_BYTE, pixel);
    return [...pixel.slice(0, 3)];
  },

  /** How many of the pixels within `reach` of a point of the world are whiter than dark skin. */
  whiteAround(point, reach) {
    this.draw();
    const [x, y] = this.locate(point);
    const [context, pixels] = [renderer.getContext(), new Uint8Array(16 * reach ** 2)];
    const square = [x - reach, innerHeight - y - reach, 2 * reach, 2 * reach];
    context.readPixels(...square, context.RGBA, context.UNSIGNED_BYTE, pixels);
    return pixels.filter((value, index) => index % 4 === 2 && value > 130).length;
  },

  /** By their index, the x and z of the crowd's vertices that touch the floor. */
  soles() {
    const [mesh, point, found] = [crowd(), vector([0, 0, 0]), {}];
    for (let vertex = 0; vertex < mesh.geometry.attributes.position.count; vertex++) {
      const { x, y, z } = mesh.getVertexPosition(vertex, point);
      // Whoever is not drawn has shrunk into the origin.
      if (y < 0.003 && (x || z)) found[vertex] = [x, z];
    }
    return found;
  },
};
