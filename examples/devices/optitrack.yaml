# Shows a skeleton from OptiTrack's Motive. To try it with no studio: kinesync stand-in optitrack MOTION
version: 1
modules:
  partner:
    use: capture.optitrack
    with:
      host: 127.0.0.1     # the Local Interface in Motive's streaming settings
      up: y               # its Up Axis
      origin: person      # the stage's centre is where they first stand
      # subject: Karlie   # one skeleton of several
      # joints: {head: Hat, left_hand: LeftGlove, right_hand: 3}   # rigid bodies in place of a skeleton
  stage: {use: stage.web, inputs: {show: partner}}
