# Stands between rallies, and gets its breath back.
version: 1
kind: idle
duration: 3
keys:
  - at: 0
    chest: {lean: 2}
    arms: {out: 10, elbow: 20}
  - at: 0.45
    chest: {lean: -1.5}
    arms: {out: 12, elbow: 24}
