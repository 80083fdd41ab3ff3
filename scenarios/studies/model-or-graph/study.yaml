# Does an agent whose head answers yours, by a reactive model, make better company than one that plays clips?
# It needs the extra `speech`.
version: 1
title: Talking with a virtual person   # Participants may see this, so it names no condition.
design: within
participants: 30
seed: 1          # Choose your own. It draws the orders and the blind labels.
partner: page    # The page's camera and microphone.

instructions: |
  You will have two short talks with a virtual person, after a minute of practice. Some questions follow each.

  Stay where the camera sees your head and shoulders, and speak as you would to someone you have just met.
  An answer can take a moment.

  There are topics on the wall, in case you want one. Share only what you are happy to: your words are kept as text.

  You can stop at any time.

opening: [background.yaml]

practice:   # With neither the model nor the clips, so the practice favours neither condition.
  wiring: conversation
  set: {body_language.upper_body: none}
  blocks:
    - duration: 60
      instructions: This is practice. Say hello, ask a question, and check that you hear each other.

blocks:
  - duration: 180
    instructions: Talk for three minutes, about anything you like.

conditions:
  model:
    wiring: conversation
    set: {body_language.upper_body: model}
  graph:
    wiring: conversation
    set: {body_language.upper_body: graph}

questionnaires: [impression.yaml]
closing: [preference.yaml]
farewell: That was all. Thank you for taking part.

outcomes:
  - impression.naturalness
  - impression.responsiveness
  - impression.attention
  - impression.company
  - impression.comfort

simulated:   # A dry run needs no sound, and no good answers.
  voice.voice: none
  hearing.model: openai/whisper-tiny
  decision.model: HuggingFaceTB/SmolLM2-135M-Instruct
