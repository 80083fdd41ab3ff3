# Two agents exercising together, with no hardware. `kinesync run` starts this file, a process per module.
#
#   partner ─▶ partner_analysis ─▶ decision ─▶ agent
#      ▲                                         │
#      └── partner_decision ◀── agent_analysis ◀─┘
#
# Each decision module also reads the analysis of its own body. Neither reads the other's decisions.
version: 1

# Shared values, used below as ${pack}. Change one with --set pack=my.pack
parameters:
  pack: built-in

modules:
  # The student's body. `--partner some.bvh` puts a recording in its place, and drops partner_decision.
  partner:
    use: synthesis.body
    with: {pack: "${pack}"}
    inputs: {decision: partner_decision}

  # Features and gestures. It cannot tell an agent from a recording or a person.
  partner_analysis:
    use: analysis.motion
    with: {pack: "${pack}"}
    inputs: {body: partner}

  partner_decision:
    use: decision.fitness
    with: {role: student, pack: "${pack}"}
    inputs: {partner: agent_analysis, own: partner_analysis}

  # Try --set decision.role=companion. `kinesync modules` lists every setting.
  decision:
    use: decision.fitness
    with: {role: coach, pack: "${pack}"}
    inputs: {partner: partner_analysis, own: agent_analysis}

  # The coach's body, 1.9 m to the student's right.
  agent:
    use: synthesis.body
    with: {position: [-1.9, 0], pack: "${pack}"}
    inputs: {decision: decision}

  agent_analysis:
    use: analysis.motion
    with: {pack: "${pack}"}
    inputs: {body: agent}

  # The browser view. An input can take a list of sources.
  stage:
    use: stage.web
    inputs: {show: [agent, partner, agent_analysis, partner_analysis, decision, partner_decision]}
