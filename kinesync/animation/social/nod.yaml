# Nods twice, the second time less.
version: 1
kind: signal
duration: 1.4
keys:
  - at: 0.1
    head: {lean: -5}
  - at: 0.3
    chest: {lean: 3}
    neck: {lean: 12}
    head: {lean: 17}
  - at: 0.5
    neck: {lean: 1}
    head: {lean: -4}
  - at: 0.7
    chest: {lean: 2}
    neck: {lean: 9}
    head: {lean: 14}
