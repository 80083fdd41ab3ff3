# Props the chin on one hand, and that elbow on the other.
version: 1
duration: 9
keys:
  - at: 0
    hands: [chin, under_elbow]
    hips: {lean: 5}
    chest: {lean: 6, tilt: 4}
    neck: {lean: 8}
    head: {tilt: 4}
    right_foot: {forward: -0.07}
  - {at: 0.25, chest: {lean: 4.5}}
  - {at: 0.5, chest: {lean: 6, tilt: 5.5}, head: {tilt: 6}}
  - {at: 0.75, chest: {lean: 4.5, tilt: 4.5}}
