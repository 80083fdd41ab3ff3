# Rubs the side of the neck, and touches the cheek.
version: 1
duration: 5
keys:
  - {at: 0, hands: [neck, thigh], chest: {lean: 2}, neck: {lean: 4}, head: {lean: 4, tilt: -5}}
  - {at: 0.15, head: {lean: 7, tilt: -9}}
  - {at: 0.3, head: {lean: 3, tilt: -4}}
  - {at: 0.45, head: {lean: 7, tilt: -9}}
  - {at: 0.65, hands: [cheek, thigh], head: {lean: 4, tilt: 0}}
  - {at: 0.8, head: {lean: 6, tilt: 2}}
