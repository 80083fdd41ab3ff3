# An agent answers its partner as a learned model does: a simulated person, until --partner or the page brings a real one.
version: 1

modules:
  partner:
    use: capture.simulated
    with: {initiative: 6}
  partner_analysis:
    use: analysis.motion
    with: {gestures: false}
    inputs: {body: {first_live: [camera, partner]}}
  decision:
    use: decision.reactive
    with: {model: salsa.onnx, alive: false}   # With alive, the engine varies and renews the model's manner.
    inputs: {partner: {first_live: [camera, partner]}, own: agent, controls: stage}
  agent:
    use: synthesis.body
    with: {position: [-1.9, 0]}
    inputs: {decision: decision}
  agent_analysis:
    use: analysis.motion
    with: {gestures: false}
    inputs: {body: agent}

  # For a person who joins from the page.
  camera:
    use: capture.browser
    with: {body: partner}
    inputs: {images: stage}

  stage:
    use: stage.web
    inputs:
      show: [agent, partner, agent_analysis, partner_analysis, decision, camera]
      camera: camera
