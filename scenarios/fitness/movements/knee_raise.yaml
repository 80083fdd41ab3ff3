# Lifts a knee to hip height, with the arms swinging as in a run.
version: 1
duration: 1.8
sided: true
retrace: true
keys:
  - at: 0
    hips: {down: 0.018}
    arms: {out: 13, forward: 0, twist: -12, elbow: 80}
  - at: 0.06
    left_foot: {up: 0}
  - at: 0.16
    hips: {left: -0.065}
    left_foot: {forward: 0}
  - at: 0.5
    hips: {left: -0.095, down: 0.008, lean: -6, tilt: -3}
    chest: {lean: 9, tilt: 3, turn: 10}
    head: {turn: -8}
    left_arm: {out: 16, forward: -36, elbow: 76}
    right_arm: {out: 8, forward: 44, twist: -22, elbow: 98}
    left_foot: {forward: 0.32, up: 0.48}
