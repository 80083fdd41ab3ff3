version: 1
title: A room
floor: [[0, 0], [6, 0], [6, 4], [0, 4]]
floor_colour: grey
entrance: {at: [1, 3], facing: 180}
walls:
  - {along: [[0, 4], [0, 0], [6, 0]], height: 2.5, thickness: 0.2, colour: "#102030"}
pictures:
  view: {at: [2, 1.5, 0.1], facing: 0, size: [1, 0.5], title: A view, style: waves, colours: [blue, white]}
obstacles:
  table: {kind: table, at: [3, 2], facing: 90, size: [1.5, 0.5, 0.75], colour: wood}
seats:
  stool: {kind: stool, at: [5, 1], facing: -90, height: 0.5, access: [5, 1.75], colour: red}
places:
  view: {at: [1, 1], facing: 45}
  corner: {at: [5, 3], sight: [6, 2, 4]}
