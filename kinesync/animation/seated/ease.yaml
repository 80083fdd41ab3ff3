# Sits at ease with the hands on the legs, breathes, and sways a little.
version: 1
duration: 9
keys:
  - {at: 0, hands: [thigh, thigh], left_foot: {forward: 0.04}, right_foot: {forward: -0.04}}
  - {at: 0.25, chest: {lean: -2, tilt: 1.5}, head: {tilt: 2}}
  - {at: 0.5, chest: {lean: 0.5, tilt: 0}, head: {tilt: 0}}
  - {at: 0.75, chest: {lean: -2, tilt: -1.5}, head: {tilt: -1.5}}
