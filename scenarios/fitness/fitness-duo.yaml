# Two agents work out together. Each knows the other only from watching it.
version: 1
parameters:
  pack: gestures.pack
  movements: movements

modules:
  partner:
    use: synthesis.body
    with: {movements: "${movements}", pack: "${pack}"}
    inputs: {decision: partner_decision}
  partner_analysis:
    use: analysis.motion
    with: {pack: "${pack}"}
    inputs: {body: partner}
  partner_decision:
    use: decision.fitness
    with: {role: student, rules: rules.xml, movements: "${movements}", pack: "${pack}"}
    inputs: {partner: agent_analysis, own: partner_analysis}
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
    inputs: {show: [agent, partner, agent_analysis, partner_analysis, decision, partner_decision]}
