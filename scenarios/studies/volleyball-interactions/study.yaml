# Do players feel more present among agents that look, keep out of the way and hand over the ball?
# It needs the extra `world`.
version: 1
title: Volleyball with virtual players   # Participants may see this, so it names no condition.
design: within
participants: 30
seed: 1          # Choose your own. It draws the orders and the blind labels.
partner: page    # The page's keys, camera or headset. Or kinect, optitrack ...

instructions: |
  You will play two short games of volleyball, after some practice. A few questions follow each.

  You are one of six in the blue team. All the other players are virtual.

  The assistant will show you how to move and how to play the ball. It does not matter who wins.

  If you feel dizzy or unwell, say so. You can stop at any time.

opening: [background.yaml]

practice:   # It resembles the condition `on`. If that matters to you, compare the two orders.
  wiring: volleyball
  blocks:
    - duration: 90
      instructions: This is practice. Move about, serve, and try to play a ball that comes your way.

blocks:
  - duration: 240
    instructions: Play for four minutes.

conditions:
  on:
    wiring: volleyball
    set: {gaze: true, avoidance: true, handover: true}
  off:
    wiring: volleyball
    set: {gaze: false, avoidance: false, handover: false}

questionnaires: [experience.yaml]
closing: [preference.yaml]
farewell: That was all. Thank you for taking part.

outcomes: [experience.presence]

simulated: {partner.count: 1, partner.inattentive: 0, partner.press: ball.play}   # One who plays with keys.
