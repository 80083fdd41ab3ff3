# Waits for the ball: feet apart, knees bent, hands out in front, and never quite still.
version: 1
kind: idle
duration: 1.6
keys:
  - at: 0
    hips: {left: 0.015, down: 0.14, forward: -0.07, lean: 24}
    chest: {lean: 6}
    neck: {lean: -14}
    head: {lean: -16}
    arms: {out: 14, forward: 42, twist: -12, elbow: 48, palm: 35}
    feet: {out: 0.13, turn: 14}
  - at: 0.5
    hips: {left: -0.015, down: 0.16, forward: -0.07, lean: 24}
    arms: {elbow: 54}
