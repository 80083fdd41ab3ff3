# Bends over a phone that both hands hold above the lap.
version: 1
duration: 8
keys:
  - {at: 0, hands: [phone, phone], hips: {lean: -2}, chest: {lean: 11}, neck: {lean: 14}, head: {lean: 14}}
  - {at: 0.25, chest: {lean: 9.5}}
  - {at: 0.5, chest: {lean: 11}, head: {lean: 16, tilt: 2}}
  - {at: 0.75, chest: {lean: 9.5}}
