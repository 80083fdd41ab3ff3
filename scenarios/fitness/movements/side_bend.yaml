# Bends to the side, one hand on the hip and the other arching overhead.
version: 1
duration: 2.6
sided: true
retrace: true
keys:
  - at: 0
    hips: {down: 0.02}
    arms: {out: 41, forward: -20, twist: -62, elbow: 92, palm: -25, wrist: 35}
    feet: {out: 0.075, turn: 16}
  - at: 0.5
    hips: {left: -0.065, down: 0.03, tilt: 11}
    chest: {tilt: 23}
    neck: {tilt: 6}
    left_arm: {out: 58, forward: -24, twist: -58, elbow: 104}
    right_arm: {out: 152, forward: 12, twist: 78, elbow: 42, palm: 60, wrist: -10}
