// Runs before the page's own code, and looks into its scene through three.js's hook for developer tools.
// Drawing without a graphics card is slow, so the page poses its bodies as ever but draws only when asked.
(() => {
  const seen = {};
  window.__THREE_DEVTOOLS__ = new EventTarget();
  window.__THREE_DEVTOOLS__.addEventListener("observe", ({ detail: renderer }) => {
    if (!renderer.isWebGLRenderer) return;
    const render = renderer.render.bind(renderer);
    renderer.render = (scene, camera) => Object.assign(seen, { renderer, render, scene, camera });
  });

  let updates = 0;
  let onUpdate = () => {};
  window.WebSocket = class extends WebSocket {
    constructor(...parameters) {
      super(...parameters);
      this.addEventListener("message", () => {
        updates++;
        setTimeout(onUpdate); // Once the page has had it too.
      });
    }
  };

  let skipped = 0;
  const now = performance.now.bind(performance);
  performance.now = () => now() + skipped;

  // Timers spare the browser its compositing, which costs more than all the rest. A test that waits hurries them.
  const waiting = [];
  const runFrame = () => waiting.splice(0).forEach((callback) => callback());
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  setInterval(runFrame, 100);

  const look = (body) => seen.scene?.children.find(({ name }) => name === body);
  const parts = (body, kind) => look(body)?.getObjectsByProperty(kind, true) ?? [];

  window.probe = {
    wearsAvatar: (body) => parts(body, "isSkinnedMesh").length > 0,

    /** Waits for what the server has now, and lets ten seconds pass for all smoothing to end. */
    async settle() {
      for (const enough = updates + 2; updates < enough; ) {
        runFrame();
        await new Promise((resolve) => (onUpdate = resolve));
      }
      skipped += 10_000;
      runFrame();
      runFrame();
    },

    /** Draws what the page last asked for. */
    draw: () => seen.render(seen.scene, seen.camera),

    /** By their names in the file: each one's position, then its rotation. */
    bones(body) {
      const entry = (bone) => [
        bone.userData.name,
        [
          ...bone.getWorldPosition(bone.position.clone()),
          ...bone.getWorldQuaternion(bone.quaternion.clone()),
        ],
      ];
      return Object.fromEntries(parts(body, "isBone").map(entry));
    },

    /** The heights of the skin's lowest and highest points. */
    heights(body) {
      look(body).updateMatrixWorld(true);
      let [lowest, highest] = [Infinity, -Infinity];
      for (const mesh of parts(body, "isSkinnedMesh")) {
        const point = mesh.position.clone();
        for (let vertex = 0; vertex < mesh.geometry.attributes.position.count; vertex++) {
          const { y } = mesh.localToWorld(mesh.getVertexPosition(vertex, point));
          [lowest, highest] = [Math.min(lowest, y), Math.max(highest, y)];
        }
      }
      return [lowest, highest];
    },

    /** The weights of those in use. */
    morphs(body) {
      const entries = parts(body, "isMesh").flatMap((mesh) =>
        Object.entries(mesh.morphTargetDictionary ?? {}).map(([name, at]) => [
          name,
          mesh.morphTargetInfluences[at],
        ]),
      );
      return Object.fromEntries(entries.filter(([, weight]) => weight > 0.01));
    },

    /** RGBA bytes in base 64, from `eye` towards `target`, where the picture is `height` metres high. */
    photograph({ eye, target, height }) {
      const canvas = seen.renderer.domElement;
      const { camera } = seen; // The page sets it anew for each frame.
      camera.aspect = canvas.width / canvas.height;
      camera.position.set(...eye);
      camera.lookAt(...target);
      camera.fov = (360 / Math.PI) * Math.atan(height / 2 / Math.hypot(...eye.map((x, i) => x - target[i])));
      camera.clearViewOffset();
      seen.render(seen.scene, camera);
      const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", {
        willReadFrequently: true,
      });
      pen.drawImage(canvas, 0, 0);
      const bytes = pen.getImageData(0, 0, canvas.width, canvas.height).data;
      return [canvas.width, btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))];
    },

    /** What the graphics card holds. */
    memory: () => ({ ...seen.renderer.info.memory }),
  };
})();
