# A straight punch from the guard, driven by the hips.
version: 1
duration: 1.2
sided: true
retrace: true
keys:
  - at: 0
    hips: {down: 0.05, lean: 5}
    neck: {lean: 5}
    head: {lean: -6}
    arms: {out: 10, forward: 30, twist: -22, elbow: 128, palm: 0}
    feet: {out: 0.075, turn: 16}
  - at: 0.5
    hips: {left: -0.025, down: 0.07, forward: 0.025, lean: 8, turn: -14}
    chest: {lean: 2, turn: -20}
    neck: {turn: 14}
    head: {turn: 17}
    left_arm: {out: 40, forward: 88, twist: -38, elbow: 12, palm: -30}
    right_arm: {forward: 24, elbow: 134}
