# A guide shows visitors round a gallery. They are simulated, until people join from the page.
version: 1

parameters:
  scene: scene.yaml
  script: script.yaml
  cameras: 2          # How many visitors' cameras are tracked. Each costs most of a core.
  language: en
  dominance: 0        # From -1 (submissive) to 1.
  friendliness: 0.5   # From -1 (hostile) to 1.

modules:
  world:
    use: world.navigation
    with:
      scene: "${scene}"
      agents: {guide: {name: Guide, at: foyer}}
    inputs: {orders: [decision, avatars, partner, stage], engagement: engagement}

  partner:
    use: capture.visitors
    with: {count: 5, inattentive: 2}
    inputs: {world: world, guide: [decision, voice]}
  camera:
    use: capture.cameras
    with: {most: "${cameras}"}
    inputs: {page: stage}
  headset:
    use: capture.headsets
    inputs: {page: stage}
  microphone:
    use: capture.microphones
    inputs: {page: stage}

  face:
    use: analysis.face
    inputs: {face: [camera, partner]}
  engagement:
    use: analysis.engagement
    inputs: {world: world, people: [face, headset, partner, stage]}
  hearing:
    use: analysis.speech
    with: {mode: keywords, optional: true, language: "${language}"}
    inputs: {sound: microphone, echo: voice, questions: decision}

  decision:
    use: decision.guide
    with: {scene: "${scene}", script: "${script}", dominance: "${dominance}", friendliness: "${friendliness}"}
    inputs:
      world: world
      own: [crowd, voice]
      visitors: [engagement, avatars, face, hearing, partner, stage]
      controls: stage
  avatars:
    use: decision.avatars
    inputs:
      world: world
      own: crowd
      visitors: [stage, partner, headset, camera, face, hearing, engagement]
      trackers: partner

  voice:
    use: synthesis.voice
    with: {body: guide, bodies: {}, optional: true, language: "${language}"}   # Or bodies: {helper: {}}.
    inputs: {decision: decision}
  lips:
    use: synthesis.lips
    inputs: {voice: voice}
  crowd:
    use: synthesis.crowd
    inputs: {world: world, decision: [decision, avatars], puppets: [headset, camera, partner]}

  stage:
    use: stage.web
    inputs:
      world: [world, decision, avatars, camera]
      show: [crowd, decision, avatars, hearing, voice, lips]
      camera: camera
