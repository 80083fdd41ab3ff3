# Six a side. Whoever joins from the page or a headset takes an agent's place.
version: 1

parameters:
  scene: scene.yaml
  points: 25
  # With all three off, it is the control condition of the study that this follows.
  gaze: true
  avoidance: true
  handover: true

modules:
  world:
    use: world.navigation
    with:
      scene: "${scene}"
      avoidance: "${avoidance}"
      pace: 2.4   # Of a visitor's keys, as a multiple of a walk.
      agents:
        blue-1: {name: Blue 1, at: [3, 6.5], facing: 180}
        blue-2: {name: Blue 2, at: [3, 2.5], facing: 180}
        blue-3: {name: Blue 3, at: [0, 2.5], facing: 180}
        blue-4: {name: Blue 4, at: [-3, 2.5], facing: 180}
        blue-5: {name: Blue 5, at: [-3, 6.5], facing: 180}
        blue-6: {name: Blue 6, at: [0, 6.5], facing: 180}
        red-1: {name: Red 1, at: [-3, -6.5]}
        red-2: {name: Red 2, at: [-3, -2.5]}
        red-3: {name: Red 3, at: [0, -2.5]}
        red-4: {name: Red 4, at: [3, -2.5]}
        red-5: {name: Red 5, at: [3, -6.5]}
        red-6: {name: Red 6, at: [0, -6.5]}
    inputs: {orders: [decision, avatars, partner, stage]}
  ball:
    use: world.ball
    with:
      scene: "${scene}"
      points: "${points}"
      handover: "${handover}"
      near: {name: Blue, colour: "#2f6fd0", players: [blue-1, blue-2, blue-3, blue-4, blue-5, blue-6]}
      far: {name: Red, colour: "#d2433a", players: [red-1, red-2, red-3, red-4, red-5, red-6]}
    inputs: {world: world, bodies: crowd, players: [decision, stage], tracked: [headset, camera, partner]}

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

  decision:
    use: decision.volleyball
    with: {scene: "${scene}", gaze: "${gaze}", handover: "${handover}"}
    inputs: {world: [world, ball], own: crowd, visitors: [stage, avatars, partner]}
  avatars:
    use: decision.avatars
    inputs: {world: world, own: crowd, visitors: [stage, partner, headset, camera], trackers: partner}

  crowd:
    use: synthesis.crowd
    with: {movements: movements}
    inputs: {world: world, decision: [decision, avatars], puppets: [headset, camera, partner]}

  stage:
    use: stage.web
    inputs:
      world: [world, ball, avatars, camera]
      show: [crowd, decision, avatars]
      camera: camera
