# Hops the feet apart as the arms swing overhead, and hops back.
version: 1
duration: 1.4
retrace: true
keys:
  - at: 0
    hips: {down: 0.055, lean: 5}
    arms: {out: 13, forward: 6, twist: 10, elbow: 18}
    feet: {out: -0.015}
  - at: 0.05
    feet: {heel: 0}
  - at: 0.09
    hips: {jump: 0}
  - at: 0.16
    hips: {jump: 0.06}
    feet: {out: -0.015, turn: 7}
  - at: 0.25
    hips: {down: 0, jump: 0.095, lean: 0}
    feet: {heel: 12}
  - at: 0.34
    hips: {jump: 0.06}
    feet: {out: 0.21, turn: 16}
  - at: 0.41
    hips: {jump: 0}
  - at: 0.45
    feet: {heel: 0}
  - at: 0.5
    hips: {down: 0.055, lean: 4}
    chest: {lean: -5}
    arms: {out: 146, forward: 14, twist: 80, elbow: 28}
