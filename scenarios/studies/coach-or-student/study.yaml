# Is it different to work out with an agent that leads, and with one that follows?
version: 1
title: Working out with a virtual partner   # Participants may see this, so it names no condition.
design: within
participants: 30
seed: 1          # Choose your own. It draws the orders and the blind labels.
partner: page    # The page's camera. Or kinect, optitrack ...

instructions: |
  You will do two short workouts with a virtual partner, after a minute of practice. A few questions follow each.

  Stand where the camera sees all of you, with room to stretch out your arms and to take a step to either side.
  One of the two figures on the screen is you. Lift an arm to see which.

  Squats, jumping jacks, lunges, knee raises, side bends and arm circles all suit. You may take up what your partner does,
  start an exercise of your own, or change the pace. There is no right way.

  Go only as hard as is comfortable. You can rest or stop at any time.

opening: [background.yaml]

practice:   # A companion both leads and follows, so the practice favours neither condition.
  wiring: fitness
  set: {decision.role: companion, decision.bowing_out: false}
  blocks:
    - duration: 60
      instructions: This is practice. Try two or three exercises, and find a place where you are seen well.

blocks:
  - duration: 180
    instructions: Work out with your partner for three minutes, in whatever way you like.

conditions:   # The agent does not bow out, so that every workout is as long.
  coach:
    wiring: fitness
    set: {decision.role: coach, decision.bowing_out: false}
  student:
    wiring: fitness
    set: {decision.role: student, decision.bowing_out: false}

questionnaires: [experience.yaml]
closing: [preference.yaml]
farewell: That was all. Thank you for taking part.

outcomes: [coupling, experience.enjoyment, experience.togetherness, experience.agent_lead, experience.effort]

simulated: {partner.initiative: 3}   # Someone with ideas of their own, for a student to follow.
