# Throws both arms up in a V, and pumps them once more.
version: 1
kind: signal
duration: 2.4
keys:
  - at: 0.16
    chest: {lean: 5}
    arms: {out: 28, forward: 36, twist: 20, elbow: 120}
  - at: 0.33
    chest: {lean: -7}
    head: {lean: -14}
    arms: {out: 130, forward: 72, twist: 55, elbow: 14, palm: -50}
  - at: 0.48
    chest: {lean: -1}
    arms: {out: 88, forward: 54, elbow: 84}
  - at: 0.62
    chest: {lean: -7}
    arms: {out: 130, forward: 72, elbow: 14}
  - at: 0.72
    head: {lean: -12}
    arms: {out: 127, forward: 70, twist: 55, elbow: 18, palm: -50}
  - at: 0.86
    arms: {out: 42, forward: 30, elbow: 75}
