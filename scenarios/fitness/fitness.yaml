# One agent works out with a partner: a simulated person, until --partner brings a real one.
version: 1
parameters:
  pack: gestures.pack
  movements: movements

modules:
  partner:
    use: capture.simulated
    with: {movements: "${movements}", pack: "${pack}"}
    inputs: {watch: agent_analysis}
  partner_analysis:
    use: analysis.motion
    with: {pack: "${pack}"}
    inputs: {body: partner}
  decision:
    use: decision.fitness
    with: {role: coach, rules: rules.xml, movements: "${movements}", pack: "${pack}"}
    inputs: {partner: partner_analysis, own: agent_analysis}
  agent:
    use: synthesis.body
    with: {position: [-1.9, 0], movements: "${movements}", pack: "${pack}"}
    inputs: {decision: decision}
  agent_analysis:
    use: analysis.motion
    with: {pack: "${pack}"}
    inputs: {body: agent}
  stage:
    use: stage.web
    inputs: {show: [agent, partner, agent_analysis, partner_analysis, decision]}
