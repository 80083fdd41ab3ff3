# Stands at ease, breathes twice, and sways from one foot to the other.
version: 1
kind: idle
duration: 8
keys:
  - at: 0
    chest: {lean: 1}
    neck: {lean: 4}
    head: {lean: -3}
  - at: 0.22
    hips: {left: 0.014, tilt: -0.8}
    chest: {lean: -1.5, tilt: 1}
    head: {lean: -1.5, turn: 3}
    arms: {out: 10.5, elbow: 19}
  - at: 0.5
    chest: {lean: 1}
    head: {lean: -3}
    arms: {out: 9, elbow: 16}
  - at: 0.72
    hips: {left: -0.014, tilt: 0.8}
    chest: {lean: -1.5, tilt: -1}
    head: {lean: -1.5, turn: -3}
    arms: {out: 10.5, elbow: 19}
