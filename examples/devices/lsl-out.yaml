# Offers a workout to LabRecorder: both poses, the partner's features, the coupling, and markers.
version: 1
modules:
  partner:          {use: capture.simulated, inputs: {watch: agent_analysis}}
  partner_analysis: {use: analysis.motion, inputs: {body: partner}}
  decision:         {use: decision.fitness, inputs: {partner: partner_analysis, own: agent_analysis}}
  agent:            {use: synthesis.body, inputs: {decision: decision}}
  agent_analysis:   {use: analysis.motion, inputs: {body: agent}}

  lsl:              {use: bridges.lsl_out, inputs: {send: [partner, agent, partner_analysis, decision]}}
