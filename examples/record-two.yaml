# Records two people, as takes for `kinesync reactive train`:
#   kinesync run examples/record-two.yaml --record takes/01.mcap
# As it stands they are simulated, and b mirrors a. For real ones, give each a tracker:
#   a: {use: capture.webcam, with: {device: 0, face: false}}
#   b: {use: capture.webcam, with: {device: 1, face: false, position: [-1.9, 0]}}
# Any two capture modules will do, and they need not share a room. Gaze for the bodies a and b is learned too.
version: 1
modules:
  a:     {use: capture.simulated, with: {initiative: 6}}
  b:     {use: capture.simulated, with: {initiative: 0, position: [-1.9, 0]}, inputs: {mirror: a}}
  stage: {use: stage.web, inputs: {show: [a, b]}}
