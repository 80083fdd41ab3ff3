# Shakes the head, and the shoulders go along a little.
version: 1
kind: signal
duration: 1.6
keys:
  - at: 0.2
    chest: {turn: 4}
    neck: {lean: 12, tilt: 4, turn: 16}
    head: {lean: -6, turn: 16}
  - at: 0.41
    chest: {turn: -5}
    neck: {tilt: -5, turn: -18}
    head: {turn: -18}
  - at: 0.62
    chest: {turn: 5}
    neck: {tilt: 5, turn: 17}
    head: {turn: 17}
  - at: 0.82
    chest: {turn: -3}
    neck: {lean: 10, tilt: -3, turn: -11}
    head: {lean: -5, turn: -11}
