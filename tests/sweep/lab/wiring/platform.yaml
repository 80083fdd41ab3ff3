version: 1
parameters: {pull: 0.5}
modules:
  walker: {use: "walker.py:Walker", with: {pull: "${pull}", rules: rules.xml, steps: ../data/steps.txt}}
