# Shows a person in an Xsens suit. To try it with no suit: kinesync stand-in xsens MOTION
version: 1
modules:
  partner:
    use: capture.xsens
    with:
      listen: 127.0.0.1   # 0.0.0.0 if MVN runs on another machine
      port: 9763
      origin: person      # the stage's centre is where they first stand
  stage: {use: stage.web, inputs: {show: partner}}
