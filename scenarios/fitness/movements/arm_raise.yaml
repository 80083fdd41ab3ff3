# Sweeps both long arms sideways to overhead.
version: 1
duration: 2.4
retrace: true
keys:
  - at: 0
    hips: {down: 0.016}
    arms: {out: 11, forward: 3, twist: 0, elbow: 12}
  - at: 0.5
    hips: {down: 0.006, forward: 0.012}
    chest: {lean: -5}
    head: {lean: -6}
    arms: {out: 158, forward: 16, twist: 65, elbow: 10, palm: 15}
