# A lecture room with 60 seats. Metres: x runs across, and z from the screen towards the back.
# facing: 0 looks towards the back, and 180 at the screen.
version: 1
title: The Lecture Room

floor: [11, 12]
floor_colour: "#b89468"
entrance: {at: [-1.2, -4.3]}   # Where the speaker stands.

walls:
  - {along: [[-5.5, -6], [5.5, -6]], height: 4.4, colour: "#3f5566"}
  - {along: [[5.5, -6], [5.5, 6]], height: 4.4}
  - {along: [[5.5, 6], [-5.5, 6]], height: 4.4, colour: "#7f9aa8"}
  - {along: [[-5.5, 6], [-5.5, -6]], height: 4.4}

# Listeners are distracted by windows, other pictures and obstacles.
pictures:
  screen:       {at: [1.6, 2.1, -5.9], size: [4, 2.25], style: screen}
  front window: {at: [-5.4, 1.9, -2.5], facing: 90, size: [3, 1.7], style: window}
  back window:  {at: [-5.4, 1.9, 2.5], facing: 90, size: [3, 1.7], style: window}
  poster:       {at: [5.4, 1.8, -2], facing: -90, size: [1.2, 1.6], style: circles, colours: [cream, teal, orange]}
  mural:        {at: [-2.9, 2.6, 5.9], facing: 180, size: [3.4, 1.4], style: waves, colours: [cream, teal, blue]}
  monitor:      {at: [1.6, 2.6, 5.9], facing: 180, size: [3.6, 2.025], style: screen}   # For the speaker.

obstacles:
  desk:  {kind: desk, at: [-3.6, -4.2], facing: 15, size: [1.4, 0.6, 1.0], colour: brown}
  plant: {kind: plant, at: [4.9, -5.4], size: [0.6, 0.6, 1.7], colour: white}

# They fill in this order. Each is set off from the one before, so that the speaker sees every face.
rows:
  A: {at: [-0.2, -1.8], facing: 180, count: 10, spacing: 0.8, colour: blue}
  B: {at: [0.2, -0.5], facing: 180, count: 10, spacing: 0.8, colour: blue}
  C: {at: [-0.2, 0.8], facing: 180, count: 10, spacing: 0.8, colour: blue}
  D: {at: [0.2, 2.1], facing: 180, count: 10, spacing: 0.8, colour: blue}
  E: {at: [-0.2, 3.4], facing: 180, count: 10, spacing: 0.8, colour: blue}
  F: {at: [0.2, 4.7], facing: 180, count: 10, spacing: 0.8, colour: blue}

places:
  front: {at: [-1.2, -4.3]}
