# Spreads the forearms, palms up, and tilts the head.
version: 1
kind: signal
duration: 2
keys:
  - at: 0.3
    chest: {lean: -4}
    neck: {lean: 6, tilt: 5}
    head: {lean: -6, tilt: 10}
    arms: {out: 20, forward: 6, twist: 34, elbow: 102, palm: 80, wrist: 35}
  - at: 0.62
    chest: {lean: -4}
    neck: {lean: 6, tilt: 5}
    head: {lean: -6, tilt: 12}
    arms: {out: 22, forward: 6, twist: 38, elbow: 98, palm: 80, wrist: 38}
