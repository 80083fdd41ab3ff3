# An audience to practise a talk on. A simulated speaker faces it, until you join from the page or a headset.
version: 1

parameters:
  scene: scene.yaml
  slides: slides   # A folder of images.
  listeners: 30    # Up to as many as the scene has seats: here 60.
  gaze: true
  animation: true
  joint_attention: true

modules:
  world:
    use: world.navigation
    with: {scene: "${scene}", listeners: "${listeners}"}
    inputs: {orders: [avatars, speaker, partner, stage]}
  slides:
    use: world.slides
    with: {folder: "${slides}"}
    inputs: {controls: [speaker, stage]}

  speaker:
    use: capture.speaker
    inputs: {world: world}
  partner:
    use: capture.visitors
    with: {count: 0}   # --partner puts a tracker here.
    inputs: {world: world}
  headset:
    use: capture.headsets
    inputs: {page: stage}
  camera:
    use: capture.cameras
    with: {most: 1}
    inputs: {page: stage}
  face:
    use: analysis.face
    inputs: {face: [camera, partner]}

  decision:
    use: decision.audience
    with: {gaze: "${gaze}", animation: "${animation}", joint_attention: "${joint_attention}"}
    inputs: {world: [world, slides], own: crowd, speaker: avatars, controls: stage}
  avatars:
    use: decision.avatars
    inputs: {world: world, own: crowd, visitors: [stage, speaker, partner, headset, camera, face], trackers: partner}

  crowd:
    use: synthesis.crowd
    with: {rate: 20}
    inputs: {world: world, decision: [decision, avatars], puppets: [headset, camera, partner]}

  stage:
    use: stage.web
    inputs:
      world: [world, slides, decision, avatars, camera]
      show: [crowd, decision, avatars]
      camera: camera
