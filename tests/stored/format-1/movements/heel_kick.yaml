version: 1
duration: 1.6
sided: true
retrace: true
keys:
  - {at: 0, arms: {out: 20, elbow: 70}}
  - {at: 0.15, hips: {left: -0.07}, left_foot: {up: 0.08, forward: 0}}
  - {at: 0.5, hips: {left: -0.09, lean: 8}, left_foot: {up: 0.42, forward: -0.35}}
