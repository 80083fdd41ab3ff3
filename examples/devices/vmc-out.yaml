# A coach drives an avatar in a game engine, whose VMC receiver listens on port 39539.
version: 1
modules:
  partner:          {use: capture.simulated, inputs: {watch: agent_analysis}}
  partner_analysis: {use: analysis.motion, inputs: {body: partner}}
  decision:         {use: decision.fitness, inputs: {partner: partner_analysis, own: agent_analysis}}
  agent:            {use: synthesis.body, inputs: {decision: decision}}
  agent_analysis:   {use: analysis.motion, inputs: {body: agent}}

  agent_avatar:     {use: bridges.vmc_out, inputs: {body: agent}}
  # A second avatar needs a port of its own.
  partner_avatar:   {use: bridges.vmc_out, with: {port: 39541}, inputs: {body: partner}}
