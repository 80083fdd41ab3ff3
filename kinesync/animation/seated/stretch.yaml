# Arches the back with the hands behind the neck, and shifts from side to side.
version: 1
duration: 4
keys:
  - at: 0
    hands: [nape, nape]
    hips: {lean: 2}
    chest: {lean: -12}
    neck: {lean: 4}
    head: {lean: -5}
    left_foot: {forward: 0.1}
    right_foot: {forward: 0.06}
  - {at: 0.25, hips: {tilt: 2}, chest: {lean: -15, tilt: 6}}
  - {at: 0.75, hips: {tilt: -2}, chest: {lean: -14, tilt: -6}}
