# Raises a straight leg forward, with the arms out for balance.
version: 1
duration: 2.2
sided: true
retrace: true
keys:
  - at: 0
    arms: {out: 26, forward: 4, elbow: 22}
  - at: 0.03
    left_foot: {up: 0}
  - at: 0.1
    left_foot: {swing: 0}
  - at: 0.13
    hips: {left: -0.065}
    left_foot: {up: 0.065}
  - at: 0.27
    left_foot: {up: 0.02}
  - at: 0.5
    hips: {left: -0.095, down: 0.004, forward: -0.02, lean: -11, tilt: -2}
    chest: {lean: 7, tilt: 2}
    head: {lean: 4}
    arms: {out: 58, forward: 12, elbow: 16}
    left_foot: {up: 0, swing: 74}
