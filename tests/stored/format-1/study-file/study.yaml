version: 1
title: Three agents
design: within
participants: 7
seed: 5
partner: page
instructions: |
  Move.

  Then answer.
practice: {wiring: imitation, blocks: [{duration: 30}]}
blocks: [{duration: 60, instructions: Go.}]
conditions:
  live: {wiring: imitation, set: {decision.lead: 0}}
  late: {wiring: imitation, delay: 0.5, blocks: [{duration: 20}, {duration: 40}]}
  yoked: {wiring: imitation, replay: {condition: live, modules: [agent], first: pilot.mcap}}
closing: [looking-back.yaml]
farewell: Thank you.
outcomes: [coupling]
simulated: {partner.initiative: 3}
