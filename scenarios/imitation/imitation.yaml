# The imitation game: free movement with a simulated person, until --partner or the page brings a real one.
version: 1

modules:
  partner:
    use: capture.simulated
    inputs: {mirror: agent}
  partner_analysis: # The game reads skeletons. These features are for plots and recordings.
    use: analysis.motion
    with: {gestures: false}
    inputs: {body: {first_live: [camera, partner]}}
  decision:
    use: decision.imitation
    with: {lead: 0.3, side: mirror, rules: rules.xml}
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
