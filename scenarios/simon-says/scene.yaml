# A playroom. Metres: x runs across, and z from the far wall towards the door.
# facing: 0 looks towards the door, 90 to the right, 180 at the far wall and -90 to the left.
version: 1
title: The Playroom

floor: [11, 9]
floor_colour: "#d8b787"
entrance: {at: [0, 3.8], facing: 180}

walls:
  - {along: [[-0.9, 4.5], [-5.5, 4.5], [-5.5, -4.5]], colour: cream}
  - {along: [[-5.5, -4.5], [5.5, -4.5]], colour: "#5f9ea0"}
  - {along: [[5.5, -4.5], [5.5, 4.5], [0.9, 4.5]], colour: cream}

pictures:
  banner:       {at: [0, 2.0, -4.4], size: [3.4, 1.2], title: Simon Says, style: circles,
                 colours: [white, red, yellow, green, blue]}
  meadow:       {at: [3.6, 1.95, -4.4], size: [1.2, 0.9], style: landscape, colours: [blue, cream, yellow, green]}
  sea:          {at: [-5.4, 1.7, 1.9], facing: 90, size: [1.4, 1.0], style: waves, colours: [white, teal, blue]}
  squares:      {at: [5.4, 1.7, 1.6], facing: -90, size: [1.4, 1.0], colours: [white, green, orange, pink]}
  left window:  {at: [-5.4, 1.7, -1.2], facing: 90, size: [2.6, 1.5], style: window}
  right window: {at: [5.4, 1.7, -1.2], facing: -90, size: [2.6, 1.5], style: window}

obstacles:
  shelf:      {kind: shelf, at: [-3.8, -4.2], size: [2.0, 0.35, 1.7]}
  red box:    {kind: box, at: [4.0, -3.9], facing: 10, size: [0.7, 0.7, 0.6], colour: red}
  yellow box: {kind: box, at: [4.8, -3.7], facing: -15, size: [0.5, 0.5, 0.9], colour: yellow}
  table:      {kind: table, at: [4.6, 3.4], size: [1.2, 0.8, 0.75]}
  plant:      {kind: plant, at: [-4.9, 3.9], size: [0.6, 0.6, 1.5], colour: orange}

seats:
  seat 1: {kind: stool, at: [-5.0, 0.8], facing: 90, colour: red}
  seat 2: {kind: stool, at: [-5.0, 1.7], facing: 90, colour: yellow}
  seat 3: {kind: stool, at: [-5.0, 2.6], facing: 90, colour: blue}
  seat 4: {kind: stool, at: [5.0, 0.8], facing: -90, colour: green}
  seat 5: {kind: stool, at: [5.0, 1.7], facing: -90, colour: orange}

places:
  front:  {at: [0, -2.8]}
  beside: {at: [2.2, -3.0], facing: -10}
