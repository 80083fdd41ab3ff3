version: 1
modules:
  partner: {use: capture.simulated}
