version: 1
title: About you
items:
  age:
    text: How old are you?
    options: [18 to 24, 25 to 34, 35 to 49, 50 to 64, 65 or over]
    optional: true
  agents:
    text: How often do you speak to a voice assistant or a virtual character?
    options: [Never, Less than monthly, Monthly, Weekly, Most days]
