# Holds the right hand high, as one who asks to speak.
version: 1
duration: 4
retrace: true
keys:
  - at: 0
    chest: {lean: -1, tilt: 4}
    head: {tilt: -3}
    right_arm: {out: 88, forward: 128, twist: 25, elbow: 28, palm: -50, wrist: 5}
  - at: 0.5
    chest: {lean: -2.5, tilt: 5}
    right_arm: {out: 91, forward: 131, elbow: 20}
