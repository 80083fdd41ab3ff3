# A partner, a heart rate and an experiment's cues, all from LSL.
# To rehearse the partner: kinesync stand-in lsl MOTION
version: 1
modules:
  partner:          {use: capture.lsl, with: {origin: person}}
  heart:            {use: bridges.lsl_in, with: {stream: HeartRate, signals: {pulse: 0}}}
  # Its markers `start`, `freeze` and `mode innovation` direct the agent.
  experiment:       {use: bridges.lsl_in, with: {stream: Experiment}}

  partner_analysis: {use: analysis.motion, inputs: {body: partner}}
  decision:
    use: decision.fitness
    inputs: {partner: partner_analysis, own: agent_analysis, controls: [heart, experiment]}
  agent:            {use: synthesis.body, with: {position: [-1.9, 0]}, inputs: {decision: decision}}
  agent_analysis:   {use: analysis.motion, inputs: {body: agent}}
  stage:            {use: stage.web, inputs: {show: [partner, agent, decision]}}
