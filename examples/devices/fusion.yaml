# A headset's head and hands on a camera's trunk and legs: kinesync run examples/devices/fusion.yaml
version: 1
modules:
  headset: {use: capture.openvr, with: {origin: person, facing: person}}   # Its room is the stage.
  camera:  {use: capture.webcam, with: {face: false}}                      # Or capture.kinect.
  partner: {use: capture.fusion, inputs: {headset: headset, body: camera}}
  stage:   {use: stage.web, inputs: {show: [partner]}}
