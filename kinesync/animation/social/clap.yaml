# Claps six times in front of the chest.
version: 1
kind: signal
duration: 3
keys:
  - at: 0.16
    arms: {out: 12, forward: 30, twist: -18, elbow: 88, wrist: 20}
  - at: 0.23
    arms: {twist: -49, wrist: 38}
  - at: 0.285
    arms: {twist: -18, wrist: 22}
  - at: 0.34
    arms: {twist: -49, wrist: 38}
  - at: 0.395
    arms: {twist: -18, wrist: 22}
  - at: 0.45
    arms: {twist: -49, wrist: 38}
  - at: 0.505
    arms: {twist: -18, wrist: 22}
  - at: 0.56
    arms: {twist: -49, wrist: 38}
  - at: 0.615
    arms: {twist: -18, wrist: 22}
  - at: 0.67
    arms: {twist: -49, wrist: 38}
  - at: 0.725
    arms: {twist: -18, wrist: 22}
  - at: 0.78
    arms: {twist: -49, wrist: 38}
  - at: 0.84
    arms: {out: 12, forward: 30, twist: -36, elbow: 88, wrist: 20}
