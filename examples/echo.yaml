version: 1
modules:
  partner: {use: capture.simulated}
  echo:    {use: "echo.py:Echo", with: {mirror: true}, inputs: {partner: partner}}
  stage:   {use: stage.web, inputs: {show: [partner, echo]}}
