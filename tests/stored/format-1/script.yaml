version: 1
agents: [host, helper]
words: {squat: get down, and: plus}
remarks:
  mild: Psst, {name}
steps:
  - wait for visitors: 2
  - attitude: {dominance: 0.5}
  - group: follow
  - label: top
  - add: {round: 1}
  - versions:
      - - say: Round {round}: {names}
  - branch: round
    when:
      under 2:
        - go to: top
  - ask: Where?
    choices: [view, corner]
    default: corner
    seconds: 3
    when:
      view:
        - wait: 9
      otherwise:
        - lead: {answer}
  - set: {thing: table}
  - for each: sight
    in: [{thing}, group]
    steps:
      - look: {sight}
  - point: view
  - go: stool
    by: helper
  - gesture: wave
    times: 2
  - game: new
  - repeat: 1
    steps:
      - call: squat
        phrase: I say
        chance: 100%
        with: helper
  - wait: 0.5
