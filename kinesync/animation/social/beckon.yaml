# Holds the right arm out, palm up, and draws it in three times.
version: 1
kind: signal
duration: 2.8
keys:
  - at: 0.2
    chest: {lean: 3, turn: 6}
    head: {turn: -6}
    right_arm: {out: 30, forward: 54, twist: 8, elbow: 28, palm: 80, wrist: 10}
  - at: 0.32
    right_arm: {forward: 42, elbow: 118, wrist: -40}
  - at: 0.44
    right_arm: {forward: 54, elbow: 40, wrist: 10}
  - at: 0.56
    right_arm: {forward: 42, elbow: 118, wrist: -40}
  - at: 0.68
    right_arm: {forward: 54, elbow: 40, wrist: 10}
  - at: 0.8
    chest: {lean: -2, turn: -3}
    head: {turn: 3}
    right_arm: {out: 26, forward: 38, twist: 8, elbow: 118, palm: 80, wrist: -40}
