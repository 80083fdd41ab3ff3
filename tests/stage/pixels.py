"""Reads what a page has really drawn."""

import base64

import numpy as np

# WebGL's picture can only be read in the frame that drew it. The page's own callback runs before this one.
_READ = """async (selector) => {
  if (!window.probe) await new Promise(requestAnimationFrame);
  else await probe.settle().then(probe.draw);
  const canvas = document.querySelector(selector);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  pen.drawImage(canvas, 0, 0, width, height);
  const bytes = pen.getImageData(0, 0, width, height).data;
  let text = "";
  for (let i = 0; i < bytes.length; i += 8192) text += String.fromCharCode(...bytes.subarray(i, i + 8192));
  return [width, btoa(text)];
}"""


def picture(page, selector="#view"):
    """(rows, columns, RGBA). With `probe.js`, once all that eases has come to rest."""
    width, data = page.evaluate(_READ, selector)
    return np.frombuffer(base64.b64decode(data), np.uint8).reshape(-1, width, 4).astype(int)


def coral(image):
    """The rows and columns that have the first body's colour, in light or shade."""
    red, green, blue, _ = image.transpose(2, 0, 1)
    return np.argwhere((red > 150) & (red > 1.9 * green) & (red > 2.2 * blue))


def teal(image):
    """The same for the second body."""
    red, green, blue, _ = image.transpose(2, 0, 1)
    return np.argwhere((green > 110) & (green > 2 * red) & (blue < 1.2 * green))
