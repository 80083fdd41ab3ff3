# Lifts the right hand beside the head, palm out, and waves it three times.
version: 1
kind: signal
duration: 2.6
keys:
  - at: 0.2
    chest: {tilt: 3}
    head: {tilt: -4}
    right_arm: {out: 88, forward: 38, twist: 62, elbow: 92, palm: -28, wrist: 10, wave: 10}
  - at: 0.3
    right_arm: {elbow: 48, wave: -14}
  - at: 0.4
    right_arm: {elbow: 98, wave: 14}
  - at: 0.5
    right_arm: {out: 96, elbow: 48, wave: -14}
  - at: 0.6
    right_arm: {elbow: 98, wave: 14}
  - at: 0.7
    right_arm: {elbow: 50, wave: -14}
  - at: 0.78
    chest: {tilt: 3}
    head: {tilt: -4}
    right_arm: {out: 86, forward: 38, twist: 62, elbow: 85, palm: -28, wrist: 10, wave: 0}
