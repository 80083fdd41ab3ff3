# Presses both hands from the shoulders straight up, rising out of soft knees.
version: 1
duration: 2
retrace: true
keys:
  - at: 0
    hips: {down: 0.055, forward: -0.02, lean: 5}
    arms: {out: 38, forward: 30, twist: 42, elbow: 132, palm: -60, wrist: 25}
  - at: 0.25
    arms: {elbow: 88}
  - at: 0.5
    hips: {down: 0.005, forward: 0.012, lean: 0}
    chest: {lean: -4}
    head: {lean: -12}
    arms: {out: 112, forward: 114, twist: 42, elbow: 14, palm: -75, wrist: 45}
