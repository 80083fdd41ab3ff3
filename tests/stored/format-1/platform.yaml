version: 1
parameters: {pack: gestures.pack}
modules:
  partner: {use: capture.file, with: {path: recording.mcap, body: partner, loop: true}}
  partner_analysis: {use: analysis.motion, with: {pack: "${pack}", features: [balance]}, inputs: {body: partner}}
  decision:
    use: decision.fitness
    with: {role: student, rules: rules.xml, pack: "${pack}"}
    inputs: {partner: partner_analysis, own: agent_analysis}
  agent: {use: synthesis.body, with: {position: [-2, 0], pack: "${pack}"}, inputs: {decision: decision}}
  agent_analysis: {use: analysis.motion, with: {pack: "${pack}"}, inputs: {body: {first_live: [agent, partner]}}}
