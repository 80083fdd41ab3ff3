# A SteamVR headset's wearer on the stage. Start SteamVR, then: kinesync run examples/devices/openvr.yaml
version: 1
modules:
  partner:
    use: capture.openvr
    with:
      origin: person   # Where they stand at first is the stage's centre,
      facing: person   # and the way they face is its front.
      # joints: {waist: LHR-1A2B3C4D}   # For a tracker that has no role in SteamVR.
  stage: {use: stage.web, inputs: {show: [partner]}}
