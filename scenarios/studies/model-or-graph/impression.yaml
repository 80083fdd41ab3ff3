# Written for this study. It is not a validated scale.
version: 1
title: This talk
instructions: Think only of the talk that you have just had. How far do you agree?
scale: [Not at all, A little, Somewhat, Largely, Fully]
items:
  lifelike: {subscale: naturalness, text: A real person might move as my partner did.}
  answered: {subscale: responsiveness, text: "When I moved, my partner's body answered."}
  followed: {subscale: attention, text: My partner looked as if they were following what I said.}
  somebody: {subscale: company, text: It felt as though somebody was standing across from me.}
  at_ease: {subscale: comfort, text: I could relax while we talked.}

  clockwork: {subscale: naturalness, reversed: true, text: My partner moved like clockwork.}
  timing: {subscale: responsiveness, text: My partner's reactions came at the right moments.}
  eyes_met: {subscale: attention, text: Our eyes met about as often as they do between people.}
  manners: {subscale: company, text: I caught myself being polite to my partner.}
  stared: {subscale: comfort, reversed: true, text: The way that my partner looked at me put me on edge.}

  flowed: {subscale: naturalness, text: Each of my partner's movements ran on into the next.}
  regardless: {subscale: responsiveness, reversed: true, text: My partner would have moved the same way without me.}
  elsewhere: {subscale: attention, reversed: true, text: My partner's mind seemed to be elsewhere.}
  machine: {subscale: company, reversed: true, text: I felt that I was operating a machine.}
  longer: {subscale: comfort, text: I would have been glad to talk for longer.}

  looped: {subscale: naturalness, reversed: true, text: I kept seeing the same movements come round again.}
  in_step: {subscale: responsiveness, text: The two of us fell into step as we talked.}
  turned: {subscale: attention, text: My partner turned to me when I began to speak.}
  forgot: {subscale: company, text: "For moments, I forgot that my partner was a program."}
  relieved: {subscale: comfort, reversed: true, text: I was relieved when the time was up.}

  fitted: {subscale: naturalness, text: My partner's head and eyes moved in keeping with the words.}
  influence: {subscale: responsiveness, text: I could change how my partner behaved without saying anything.}
  through: {subscale: attention, reversed: true, text: My partner looked through me rather than at me.}
  shared: {subscale: company, text: The talk was something that we made together.}
  words: {subscale: comfort, text: Words came to me easily with this partner.}
