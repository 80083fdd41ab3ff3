# A sports hall. Metres: the court lies about the origin, with its net along z = 0.
version: 1
title: The Sports Hall

floor: [15, 24]
floor_colour: "#d9b584"
entrance: {at: [2.8, 9.8], facing: 180}   # Where one serves from.
court: {size: [9, 18], net_height: 2.24, colour: "#d9803f"}

walls:
  - {along: [[7.5, 12], [7.5, -12], [-7.5, -12], [-7.5, 12], [7.5, 12]], height: 8, colour: "#dfe6e8"}
  # Its padding.
  - {along: [[7.5, 12], [7.5, -12], [-7.5, -12], [-7.5, 12], [7.5, 12]], height: 2, thickness: 0.18, colour: "#3d7f8c"}

pictures:
  north window: {at: [-7.4, 5, -6.8], facing: 90, size: [7, 2.4], style: window}
  south window: {at: [-7.4, 5, 6.8], facing: 90, size: [7, 2.4], style: window}
  far banner:   {at: [0, 6.3, -11.9], size: [6, 1.4], style: waves, colours: [white, orange, red]}
  near banner:  {at: [0, 6.3, 11.9], facing: 180, size: [6, 1.4], style: waves, colours: [white, teal, blue]}
  side score:   {at: [-7.4, 4.7, 0], facing: 90, size: [3.6, 2], style: screen}
  far score:    {at: [0, 4.2, -11.9], size: [3, 1.7], style: screen}
  near score:   {at: [0, 4.2, 11.9], facing: 180, size: [3, 1.7], style: screen}

# For agents who make way for a person.
rows:
  near bench: {kind: stool, at: [-7.0, 4.5], facing: 90, count: 6, colour: blue}
  far bench:  {kind: stool, at: [-7.0, -4.5], facing: 90, count: 6, colour: red}
