version: 1
title: Looking back
items:
  again: {kind: preference, text: "Which of the two would you rather talk to again?"}
  difference: {kind: text, optional: true, text: "Did you notice a difference between the two? If so, what was it?"}
