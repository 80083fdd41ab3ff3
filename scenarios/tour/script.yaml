# A round of the gallery. Places and sights are those of scene.yaml, and the exhibits are imaginary.
version: 1
agents: [guide]

steps:
  - label: start
  - wait for visitors: 1
  - wait: 2
  - group: follow
  - gesture: wave
  - versions:
      - - say: Welcome to the Little Gallery! I am your guide.
        - say: Walk with me, and raise your hand whenever you want to speak.
      - - say: Hello, and come on in. A tour is just beginning.
        - say: It takes only a few minutes. If you have a question, put your hand up.

  - say:
      - We begin with our largest painting.
      - Follow me to the far wall.
  - lead: harbour
  - point: harbour
  - versions:
      - - say: This is Harbour at Dusk. It was painted in one evening, before the light went.
        - look: harbour
        - say: See how the orange of the sky sinks into the blue below it.
      - - say: Here is Harbour at Dusk, the first picture that the gallery ever bought.
        - look: harbour
        - say: It shows the moment when the last boat is in, and the lamps are not yet lit.
  - point: tide
  - say:
      - The small one beside it, Tide, shows the same water on the next morning.
      - Its neighbour, Tide, is what you would see if you looked straight down from the quay.
  - ask:
      - Would you hang the harbour in your own home?
      - Do you like it?
    when:
      yes:
        - gesture: nod
        - say:
            - You have good taste, if I may say so.
            - I am glad. It is my favourite.
      no:
        - gesture: shrug
        - say: Fair enough. Perhaps the next piece is more to your taste.
      unanswered:
        - say: It does leave people speechless.

  - lead: knot
  - point: knot
  - versions:
      - - say: The Knot is a single loop of bronze, with no beginning and no end.
        - look: knot
        - say: Try to follow it with your eyes. Most people get lost at the second turn.
      - - say: This is the Knot. It looks light, but it took six people to carry it in.
        - look: knot
        - say: It has no front and no back, so every side is the right one to see it from.

  - ask: Two pictures are left. Which shall we see first, Five Rooms or Orbits?
    choices: [Five Rooms, Orbits]
    default: Five Rooms
    when:
      Five Rooms:
        - set: {first: blocks, second: orbits}
      Orbits:
        - set: {first: orbits, second: blocks}
  - say: {answer} it is. This way, please.
  - for each: picture
    in: [{first}, {second}]
    steps:
      - lead: {picture}
      - point: {picture}
      - branch: picture
        when:
          blocks:
            - say:
                - Five Rooms is the plan of a house, with each room in the colour of its mood.
                - This is Five Rooms. It hung upside down for a year, and nobody noticed.
            - look: blocks
            - say:
                - The red one is said to be the kitchen.
                - Look for a door. There is none.
          orbits:
            - say:
                - In Orbits, each circle was drawn in one breath, with a brush on a string.
                - This is Orbits: a night sky, as somebody remembered it from childhood.
            - look: orbits
            - say:
                - Look for long enough, and they seem to turn.
                - No two of them are quite alike.

  - say:
      - Let us rest our feet in the lounge.
      - That was the last piece. Come and sit down.
  - lead: lounge
  - group: sit
  - wait: 8
  - branch: visitors
    when:
      1:
        - say: Thank you for coming, {names}. It was a pleasure.
      over 1:
        - say:
            - Thank you all for coming.
            - You have been a lovely group. Thank you.
  - gesture: bow
  - say: Stay as long as you like. The next tour starts in the foyer in a moment.
  - wait: 8
  - group: free
  - go: foyer
  - go to: start
