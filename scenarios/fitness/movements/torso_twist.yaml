# Turns the shoulders to the side, elbows lifted, over steady feet.
version: 1
duration: 1.8
sided: true
retrace: true
keys:
  - at: 0
    hips: {down: 0.035}
    arms: {out: 62, forward: 26, twist: -8, elbow: 112, palm: -10}
    feet: {out: 0.075, turn: 16}
  - at: 0.5
    hips: {left: 0.025, down: 0.055, turn: 23}
    chest: {lean: 2, turn: 40}
    neck: {turn: 6}
    head: {turn: 6}
    left_arm: {out: 70, forward: 10}
    right_arm: {out: 58, forward: 34}
