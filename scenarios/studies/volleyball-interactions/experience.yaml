# Written for this study. It is not a validated scale.
version: 1
title: This game
instructions: Think only of the game that you have just played. How far do you agree?
scale: {points: 7, anchors: [Not at all, Somewhat, Fully]}
items:
  court: {subscale: presence, text: It felt like standing on a court.}
  seen: {subscale: presence, text: The other players seemed to know where I was.}
  onlooker: {subscale: presence, reversed: true, text: I felt like an onlooker at someone else's game.}
  team: {subscale: presence, text: I felt that I belonged to my team.}
  room: {subscale: presence, text: I made room for the others as I would for people.}
  props: {subscale: presence, reversed: true, text: The other players were no more than moving scenery.}
  gym: {subscale: presence, text: The game unfolded as one in a real sports hall might.}
  absorbed: {subscale: presence, text: "During a rally, the room that I am really in slipped my mind."}
