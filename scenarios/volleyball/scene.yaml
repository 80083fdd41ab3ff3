# A sports hall. Metres: the court lies about the origin, with its net along z = 0.
version: 1
title: The Sports Hall

floor: [15, 24]
floor_colour: "#d9b584"
entrance: {at: [6.2, 8], facing: -120}
court: {size: [9, 18], net_height: 2.24, colour: "#d9803f"}

walls:
  - {along: [[7.5, 7], [7.5, -12], [-7.5, -12], [-7.5, 12], [7.5, 12], [7.5, 9]], height: 8, colour: "#dfe6e8"}

pictures:
  north window: {at: [-7.4, 5, -5.5], facing: 90, size: [7, 2.4], style: window}
  south window: {at: [-7.4, 5, 5.5], facing: 90, size: [7, 2.4], style: window}
  far banner:   {at: [0, 4.5, -11.9], size: [6, 2], style: waves, colours: [white, orange, red]}
  near banner:  {at: [0, 4.5, 11.9], facing: 180, size: [6, 2], style: waves, colours: [white, teal, blue]}

# For agents who make way for a person.
rows:
  near bench: {kind: stool, at: [-7.0, 4.5], facing: 90, count: 6, colour: blue}
  far bench:  {kind: stool, at: [-7.0, -4.5], facing: 90, count: 6, colour: red}
