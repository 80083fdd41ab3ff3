# Leans in, with the hands together over the knees and the feet drawn back.
version: 1
duration: 8
keys:
  - at: 0
    hands: [clasp, clasp]
    hips: {lean: 20}
    chest: {lean: 5}
    neck: {lean: -10}
    left_foot: {forward: -0.05}
    right_foot: {forward: -0.09}
  - {at: 0.25, chest: {lean: 3}, head: {tilt: 3}}
  - {at: 0.5, chest: {lean: 7}}
  - {at: 0.75, chest: {lean: 3}, head: {tilt: -1}}
