# Sits back between the heels, with the arms forward for balance.
version: 1
duration: 2.6
retrace: true
keys:
  - at: 0
    hips: {down: 0.015}
    arms: {out: 11, forward: 4, elbow: 22}
    feet: {out: 0.075, turn: 16}
  - at: 0.5
    hips: {down: 0.435, forward: -0.19, lean: 36}
    chest: {lean: -5}
    neck: {lean: -10}
    head: {lean: -12}
    arms: {out: 6, forward: 116, twist: -25, elbow: 14, palm: -55}
