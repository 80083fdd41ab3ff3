version: 1
title: Looking back
instructions: Think of all three.
scale: {points: 3, anchors: [No, Yes]}
items:
  fun: {text: It was fun., subscale: enjoyment}
  dull: {text: It was dull., subscale: enjoyment, reversed: true}
  hand: {text: Your better hand, options: [Left, Right]}
  liked: {text: The best part, kind: preference}
  remarks: {text: Anything else, kind: text, optional: true}
