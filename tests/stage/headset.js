// Runs after iwer and before the page's own code. It installs an emulated Quest, and notes what the page sends.
(() => {
  const device = new IWER.XRDevice(IWER.metaQuest3);
  device.installRuntime({ forceInstall: true });
  const emulated = (window.emulated = { device, draws: false, frames: 0, sent: null });

  // Without a graphics card, drawing would take most of a test's time.
  window.__THREE_DEVTOOLS__ = new EventTarget();
  window.__THREE_DEVTOOLS__.addEventListener("observe", ({ detail: renderer }) => {
    if (!renderer.isWebGLRenderer) return;
    const render = renderer.render.bind(renderer);
    renderer.render = (scene, camera) => {
      emulated.frames++;
      if (emulated.draws) render(scene, camera);
    };
  });
  window.requestAnimationFrame = (callback) => setTimeout(() => callback(performance.now()), 40);
  window.cancelAnimationFrame = clearTimeout;

  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) {
    if (typeof data === "string" && data.startsWith('{"headset"')) {
      const { position: at, quaternion: turn } = device;
      emulated.sent = { ...JSON.parse(data).headset, inRoom: [at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w] };
    }
    send.call(this, data);
  };
})();
