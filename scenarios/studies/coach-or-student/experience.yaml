# Written for this study. It is not a validated scale.
version: 1
title: This workout
instructions: Think only of the workout that you have just done. How far do you agree?
scale: [Not at all, A little, Somewhat, Largely, Fully]
items:
  more: {subscale: enjoyment, text: I would gladly have gone on for longer.}
  noticed: {subscale: togetherness, text: My partner seemed to take in what I was doing.}
  chose: {subscale: agent_lead, text: It was my partner who chose the exercises.}
  breath: {subscale: effort, text: The workout got me out of breath.}
  dragged: {subscale: enjoyment, reversed: true, text: The minutes dragged.}
  rhythm: {subscale: togetherness, text: The two of us found a common rhythm.}
  own_pace: {subscale: agent_lead, reversed: true, text: I was the one who set the pace.}
  harder: {subscale: effort, text: I worked harder than I would have by myself.}
  mood: {subscale: enjoyment, text: The workout left me in a good mood.}
  video: {subscale: togetherness, reversed: true, text: I might as well have exercised beside a video.}
  waited: {subscale: agent_lead, text: I waited for my partner to show what came next.}
  coasted: {subscale: effort, reversed: true, text: I coasted through most of it.}
