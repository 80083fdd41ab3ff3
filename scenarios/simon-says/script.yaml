# Simon Says. With a gesture pack of your own, name its gestures here, or write `call: any`.
version: 1
agents: [simon, assistant]

words:
  arm_raise: raise your arms to the side
  knee_raise: lift a knee
  side_lunge: lunge to the side

remarks:
  mild:
    - Eyes on me, {name}!
    - {name}, are you playing?

steps:
  - label: start
  - wait for visitors: 1
  - group: follow
  - say:
      - Let's play Simon Says!
      - It is time for Simon Says!
  - say: When I say "Simon says", do as I do. If I don't, keep still.
  - look: assistant
  - say: Like this. Simon says: squat!
  - gesture: squat
    by: assistant
  - say: Easy!
    by: assistant

  - label: ready
  - ask: Is everybody ready?
    seconds: 6
    when:
      no:
        - say: Take your time. Stand where your camera sees all of you.
        - wait: 6
        - go to: ready

  - label: game
  - game: new
  - call: [squat, arm_raise]
    with: assistant
  - repeat: 7
    steps:
      - wait: 1
      - call: [squat, arm_raise, knee_raise, side_lunge]
        chance: 65%
        with: assistant

  - branch: winners
    when:
      0:
        - gesture: shrug
        - say: Nobody scored this time. Can your camera see you from head to foot?
      1:
        - say:
            - {winner} wins, with a score of {points}. Congratulations!
            - The best score is {points}, and the winner is {winner}. Well done!
        - gesture: cheer
          by: assistant
      otherwise:
        - say: It's a tie! {winner} share the win, with a score of {points}. Congratulations!
        - gesture: clap
          by: assistant

  - ask:
      - Shall we play another round?
      - Once more?
    seconds: 8
    when:
      yes:
        - say: Here we go!
        - go to: game
  - say: Thank you for playing!
  - gesture: wave
  - group: free
  - wait: 15
  - go to: start
