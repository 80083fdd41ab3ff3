version: 1
modules:
  partner:          {use: capture.simulated}
  partner_analysis: {use: analysis.motion, with: {features: [head_amplitude]}, inputs: {body: partner}}
  decision:         {use: "sway.py:SwayDecision", inputs: {partner: partner_analysis, own: agent_analysis}}
  agent:            {use: synthesis.body, with: {position: [-1.9, 0]}, inputs: {decision: decision}}
  agent_analysis:   {use: analysis.motion, with: {features: [head_amplitude]}, inputs: {body: agent}}
  stage:            {use: stage.web, inputs: {show: [agent, partner, agent_analysis, partner_analysis, decision]}}
