# A person in a Varjo headset, on Windows with SteamVR and Varjo Base. Watch with: kinesync echo eyes
version: 1
modules:
  partner: {use: capture.openvr}
  eyes:
    use: capture.varjo
    with: {body: partner}        # add `library`, unless VarjoLib.dll is on the PATH
    inputs: {headset: partner}   # without it, gaze is relative to the head only
  stage: {use: stage.web, inputs: {show: partner}}
