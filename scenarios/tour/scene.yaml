# A small gallery. Metres: x runs across, and z from the far wall towards the door.
# facing: 0 looks towards the door, 90 to the right, 180 at the far wall and -90 to the left.
version: 1
title: The Little Gallery

floor: [14, 10]
floor_colour: "#c9a579"
entrance: {at: [0, 4.2], facing: 180}

walls:
  - {along: [[-0.9, 5], [-7, 5], [-7, -5]]}
  - {along: [[-7, -5], [7, -5]], colour: "#41606b"}
  - {along: [[7, -5], [7, 5], [0.9, 5]]}
  - {along: [[1.5, -5], [1.5, -2.6]], colour: "#a8553f"}

pictures:
  harbour: {at: [-3.6, 1.7, -4.9], size: [2.2, 1.4], title: Harbour at Dusk, style: landscape,
            colours: [orange, pink, blue, black]}
  tide:    {at: [-0.6, 1.7, -4.9], size: [1.1, 1.4], title: Tide, style: waves, colours: [cream, teal, blue]}
  blocks:  {at: [4.6, 1.7, -4.9], size: [1.6, 1.6], title: Five Rooms, style: blocks,
            colours: [white, red, yellow, blue]}
  orbits:  {at: [6.9, 1.7, -1.6], facing: -90, size: [1.8, 1.2], title: Orbits, style: circles,
            colours: [black, yellow, orange, teal]}
  hills:   {at: [-6.9, 1.7, -2.2], facing: 90, size: [1.6, 1.1], title: Green Hills, style: landscape,
            colours: [cream, yellow, green, teal]}
  dunes:   {at: [6.9, 1.75, 1.9], facing: -90, size: [2.8, 1.2], title: Dunes, style: waves,
            colours: [cream, yellow, orange, red, purple]}
  moons:   {at: [1.4, 1.7, -3.8], facing: -90, size: [0.9, 1.2], title: Three Moons, style: circles,
            colours: [cream, blue, white, yellow]}
  north:   {at: [1.6, 1.7, -3.8], facing: 90, size: [1.2, 0.9], title: Far North, style: landscape,
            colours: [blue, white, teal, black]}
  window:  {at: [-6.9, 1.7, 2.2], facing: 90, size: [2.4, 1.6], style: window}
  street:  {at: [4.0, 1.7, 4.9], facing: 180, size: [2.4, 1.6], style: window}

obstacles:
  knot:        {kind: sculpture, at: [-5.4, 0], size: [0.7, 0.7, 1.9], colour: "#b0793a"}
  vase:        {kind: vase, at: [0.4, -2.9], size: [0.5, 0.5, 1.45], colour: blue}
  desk:        {kind: desk, at: [-3.6, 4.1], facing: 180, size: [1.9, 0.7, 1.0], colour: brown}
  books:       {kind: shelf, at: [-5.9, 4.7], facing: 180, size: [1.6, 0.35, 1.8]}
  fern:        {kind: plant, at: [-6.4, -4.4], size: [0.6, 0.6, 1.5], colour: white}
  palm:        {kind: plant, at: [6.4, 4.4], size: [0.6, 0.6, 1.7], colour: white}
  fig:         {kind: plant, at: [1.7, 4.5], size: [0.5, 0.5, 1.2], colour: grey}

seats:
  seat 1: {at: [3.2, 1.2], facing: 90, colour: teal}
  seat 2: {at: [3.1, 2.1], facing: 90, colour: teal}
  seat 3: {at: [3.2, 3.0], facing: 100, colour: teal}
  seat 4: {at: [3.6, 0.3], facing: 70, colour: teal}
  seat 5: {at: [3.7, 3.9], facing: 115, colour: teal}
  seat 6: {at: [4.2, -0.5], facing: 50, colour: teal}

# Where a guide stands and faces. A place shows the picture or obstacle of the same name.
places:
  foyer:   {at: [0, 0.6]}
  harbour: {at: [-2.0, -4.0], facing: -20}
  knot:    {at: [-5.0, -1.2], facing: 70}
  blocks:  {at: [3.0, -4.0], facing: 35}
  orbits:  {at: [6.0, -3.0], facing: -60}
  lounge:  {at: [6.1, 1.9], facing: -90}
