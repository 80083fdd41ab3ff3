# Draws one circle with both arms out at the sides: forward, up, back and down.
version: 1
duration: 1.4
keys:
  - at: 0
    hips: {down: 0.03}
    arms: {out: 64, forward: 8, twist: 0, elbow: 10}
  - at: 0.25
    chest: {lean: 2}
    arms: {out: 80, forward: 44}
  - at: 0.5
    hips: {down: 0.01}
    arms: {out: 114, forward: 14, twist: 10}
  - at: 0.75
    chest: {lean: -3}
    arms: {out: 89, forward: -26}
