# Sits back with folded arms.
version: 1
duration: 9
keys:
  - at: 0
    hands: [over_arm, under_arm]
    hips: {lean: -4}
    chest: {lean: -3}
    neck: {lean: 5}
    left_foot: {forward: 0.08}
    right_foot: {forward: 0.05}
  - {at: 0.25, chest: {lean: -5}, head: {tilt: -2}}
  - {at: 0.5, chest: {lean: -3, tilt: 1}}
  - {at: 0.75, chest: {lean: -5, tilt: 0}, head: {tilt: 1}}
