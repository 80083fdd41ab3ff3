# Sinks into the chair and to one side, with the legs out.
version: 1
duration: 11
keys:
  - at: 0
    hands: [upper_thigh, upper_thigh]
    hips: {forward: 0.07, lean: -15}
    chest: {lean: 16, tilt: 6}
    neck: {lean: 10}
    head: {tilt: 7}
    left_foot: {forward: 0.22}
    right_foot: {forward: 0.14}
  - {at: 0.25, chest: {lean: 13}}
  - {at: 0.5, chest: {lean: 17, tilt: 7}, head: {tilt: 10}}
  - {at: 0.75, chest: {lean: 14, tilt: 6}}
