# A long step forward, hands on hips, and the back knee sinks toward the floor.
version: 1
duration: 2.8
sided: true
retrace: true
keys:
  - at: 0
    arms: {out: 41, forward: -20, twist: -62, elbow: 92, palm: -25, wrist: 35}
  - at: 0.03
    left_foot: {up: 0}
  - at: 0.09
    hips: {left: -0.055, down: 0.018, forward: 0.025}
    left_foot: {forward: 0, up: 0.085}
  - at: 0.17
    hips: {turn: -5}
    chest: {turn: 5}
    left_foot: {up: 0.15}
    right_foot: {heel: 0}
  - at: 0.27
    left_foot: {forward: 0.7, up: 0.07}
  - at: 0.32
    hips: {down: 0.17, forward: 0.32}
    left_foot: {up: 0}
  - at: 0.5
    hips: {left: 0, down: 0.33, forward: 0.38, lean: 7, turn: -4}
    chest: {lean: -4, turn: 4}
    right_foot: {heel: 46}
