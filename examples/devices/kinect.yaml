# Shows the person nearest a Kinect v2. It needs Windows, the Kinect SDK 2.0 and the `kinect` extra.
version: 1
modules:
  partner:
    use: capture.kinect
    with:
      origin: person      # the stage's centre is where they first stand
      # For a sensor that cannot see the floor:
      # height: 0.9       # metres
      # tilt: -10         # degrees; negative when it looks down
  stage: {use: stage.web, inputs: {show: partner}}
