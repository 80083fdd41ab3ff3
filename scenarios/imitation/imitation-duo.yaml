# Two differently tuned agents play the imitation game. Each knows the other only from watching it.
version: 1

modules:
  partner:
    use: synthesis.body
    inputs: {decision: partner_decision}
  partner_analysis: # The game reads skeletons. These features are for plots and recordings.
    use: analysis.motion
    with: {gestures: false}
    inputs: {body: {first_live: [camera, partner]}}
  partner_decision:
    use: decision.imitation
    with: {lead: 0.35, proposal_rate: 5, rules: rules.xml}
    inputs: {partner: agent, own: partner, controls: stage}
  decision:
    use: decision.imitation
    with: {lead: 0.5, rules: rules.xml}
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
      show: [agent, partner, agent_analysis, partner_analysis, decision, partner_decision, camera]
      camera: camera
