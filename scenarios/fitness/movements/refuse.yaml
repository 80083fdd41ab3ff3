# Says no: leans back, crosses the forearms and sweeps them apart, twice.
version: 1
kind: signal
duration: 2.2
keys:
  - at: 0.24
    hips: {forward: -0.025}
    chest: {lean: -6}
    head: {turn: 14}
    arms: {out: -8, twist: -48, palm: -55, wrist: 15}
    left_arm: {forward: 68, elbow: 82}
    right_arm: {forward: 42, elbow: 66}
  - at: 0.42
    head: {turn: -16}
    arms: {out: 30, forward: 38, twist: 36, elbow: 88, wrist: 30}
  - at: 0.58
    head: {turn: 16}
    arms: {out: -8, twist: -48, wrist: 15}
    left_arm: {forward: 68, elbow: 82}
    right_arm: {forward: 42, elbow: 66}
  - at: 0.77
    hips: {forward: -0.025}
    chest: {lean: -6}
    head: {turn: -12}
    arms: {out: 38, forward: 28, twist: 36, elbow: 62, palm: -65, wrist: 35}
