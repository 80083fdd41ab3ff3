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
    inputs: {decision: partner_decision, controls: teacher}

  # Features and gestures. It cannot tell an agent from a recording or a person.
  # It watches the camera while somebody is before it, and the student otherwise.
  partner_analysis:
    use: analysis.motion
    with: {pack: "${pack}"}
    inputs: {body: {first_live: [camera, partner]}, controls: teacher}

  partner_decision:
    use: decision.fitness
    with: {role: student, pack: "${pack}"}
    inputs: {partner: agent_analysis, own: partner_analysis, controls: [stage, teacher]}

  # Try --set decision.role=companion. `kinesync modules` lists every setting.
  decision:
    use: decision.fitness
    with: {role: coach, pack: "${pack}"}
    inputs: {partner: partner_analysis, own: agent_analysis, controls: [stage, teacher]}

  # The coach's body, 1.9 m to the student's right.
  agent:
    use: synthesis.body
    with: {position: [-1.9, 0], pack: "${pack}"}
    inputs: {decision: decision, controls: teacher}

  agent_analysis:
    use: analysis.motion
    with: {pack: "${pack}"}
    inputs: {body: agent, controls: teacher}

  # "Join with your camera" on the page. The person takes the student's name and place.
  camera:
    use: capture.browser
    with: {body: partner}
    inputs: {images: stage}

  face:
    use: analysis.face
    inputs: {face: [camera, partner]}

  # "Teach an exercise" on the page. The new pack reaches the others through their `controls`.
  teacher:
    use: analysis.teaching
    with: {pack: "${pack}"}
    inputs: {body: [camera, partner], controls: stage}

  # The browser view. An input can take a list of sources.
  stage:
    use: stage.web
    inputs:
      show: [agent, partner, agent_analysis, partner_analysis, decision, partner_decision, camera, face, teacher]
      camera: camera
