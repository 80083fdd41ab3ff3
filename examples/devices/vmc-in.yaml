# Shows whoever a VMC program tracks. To rehearse: kinesync stand-in vmc MOTION
version: 1
modules:
  partner:
    use: capture.vmc
    with: {port: 39539, origin: person}   # add `listen: 0.0.0.0` for a phone or another machine
  stage:
    use: stage.web
    inputs: {show: partner}
