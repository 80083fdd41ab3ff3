# A wide step to the side, sitting back over that foot while the other leg stays long.
version: 1
duration: 2.8
sided: true
retrace: true
keys:
  - at: 0
    arms: {out: 15, forward: 14, twist: -26, elbow: 112}
  - at: 0.03
    left_foot: {up: 0}
  - at: 0.07
    hips: {left: -0.035, down: 0.018, forward: 0, lean: 2}
  - at: 0.09
    left_foot: {out: 0, up: 0.08, turn: 7}
  - at: 0.17
    left_foot: {up: 0.12}
  - at: 0.25
    left_foot: {out: 0.6, up: 0.07, turn: 20}
  - at: 0.3
    hips: {left: 0.33, down: 0.14}
    left_foot: {up: 0}
  - at: 0.5
    hips: {left: 0.5, down: 0.31, forward: -0.16, lean: 33}
    chest: {lean: -5, tilt: 3}
    neck: {lean: -9}
    head: {lean: -11}
    arms: {out: 12, forward: 56, twist: -32, elbow: 92}
