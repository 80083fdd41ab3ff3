version: 1
title: Looking back
items:
  again: {kind: preference, text: "Which of the two partners would you rather work out with again?"}
  difference: {kind: text, optional: true, text: "Did you notice a difference between the two? If so, what was it?"}
