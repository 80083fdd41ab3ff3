# Max or TouchDesigner runs the show: it listens on UDP port 7400, and sends to 7401.
# The agent waits for /kinesync/start. See docs/devices/osc.md for the other addresses.
version: 1
modules:
  cues:
    use: bridges.osc_in
    with: {port: 7401, files: [osc-rules.xml]}
  sound:
    use: bridges.osc_out
    with:
      port: 7400
      features: [body_kinetic_energy, "*_hand_speed", trunk_pitch]
      ranges: {"*_hand_speed": [0, 3], trunk_pitch: raw} # The energy's range adapts.
      joints: ["*_hand"]
    inputs: {send: [partner, partner_analysis, agent, agent_analysis, decision]}

  decision:
    use: decision.fitness
    with:
      wait: true
      rules: osc-rules.xml
      signals: # A fifth of coupling is how well the size of the agent's movement fits the loudness.
        loudness: {share: 0.2, matches: own.amplitude}
    inputs: {partner: partner_analysis, own: agent_analysis, controls: [cues, stage]}

  partner:          {use: capture.simulated, inputs: {watch: agent_analysis}}
  partner_analysis: {use: analysis.motion, inputs: {body: partner}}
  agent:            {use: synthesis.body, with: {position: [-1.9, 0]}, inputs: {decision: decision}}
  agent_analysis:   {use: analysis.motion, inputs: {body: agent}}
  stage:            {use: stage.web, inputs: {show: [agent, partner, agent_analysis, partner_analysis, decision]}}
