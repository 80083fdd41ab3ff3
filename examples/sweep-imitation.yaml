# The two agents of `imitation-duo`, less the camera, the features and the stage, which a sweep does not need.
# See docs/sweeps.md.
version: 1
modules:
  partner:          {use: synthesis.body, inputs: {decision: partner_decision}}
  partner_decision: {use: decision.imitation, inputs: {partner: agent, own: partner}}
  decision:         {use: decision.imitation, inputs: {partner: partner, own: agent}}
  agent:            {use: synthesis.body, with: {position: [-1.9, 0]}, inputs: {decision: decision}}
