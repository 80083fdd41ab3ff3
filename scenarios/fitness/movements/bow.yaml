# Bows from the hips with a forearm across the chest, holds, and rises.
version: 1
kind: signal
duration: 3
keys:
  - at: 0.08
    hips: {forward: 0, lean: 0}
  - at: 0.3
    left_arm: {out: 14, forward: 2}
    right_arm: {out: 8, forward: 33, twist: -54, elbow: 104}
  - at: 0.44
    hips: {down: 0.025, forward: -0.11, lean: 40}
    chest: {lean: 17}
    neck: {lean: 10}
    head: {lean: 8}
    left_arm: {forward: 18}
  - at: 0.58
    hips: {down: 0.025, forward: -0.11, lean: 41}
    chest: {lean: 17}
    neck: {lean: 10}
    head: {lean: 8}
  - at: 0.72
    right_arm: {out: 8, forward: 33, twist: -54, elbow: 104}
