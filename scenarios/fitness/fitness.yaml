# One agent works out with a partner: a simulated person, until --partner or the page brings a real one.
version: 1
parameters:
  pack: gestures.pack
  movements: movements

modules:
  partner:
    use: capture.simulated
    with: {movements: "${movements}", pack: "${pack}"}
    inputs: {watch: agent_analysis, controls: teacher}
  partner_analysis:
    use: analysis.motion
    with: {pack: "${pack}"}
    inputs: {body: {first_live: [camera, partner]}, controls: teacher}
  decision:
    use: decision.fitness
    with: {role: coach, rules: rules.xml, movements: "${movements}", pack: "${pack}"}
    inputs: {partner: partner_analysis, own: agent_analysis, controls: [stage, teacher]}
  agent:
    use: synthesis.body
    with: {position: [-1.9, 0], movements: "${movements}", pack: "${pack}"}
    inputs: {decision: decision, controls: teacher}
  agent_analysis:
    use: analysis.motion
    with: {pack: "${pack}"}
    inputs: {body: agent, controls: teacher}

  # For a person who joins from the page.
  camera:
    use: capture.browser
    with: {body: partner}
    inputs: {images: stage}
  face:
    use: analysis.face
    inputs: {face: [camera, partner]}
  teacher:
    use: analysis.teaching
    with: {pack: "${pack}"}
    inputs: {body: [camera, partner], controls: stage}

  stage:
    use: stage.web
    inputs:
      show: [agent, partner, agent_analysis, partner_analysis, decision, camera, face, teacher]
      camera: camera
