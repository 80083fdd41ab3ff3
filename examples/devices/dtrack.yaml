# Shows a person who wears five ART bodies. To try it with no studio: kinesync stand-in dtrack MOTION
version: 1
modules:
  partner:
    use: capture.dtrack
    with:
      listen: 127.0.0.1   # 0.0.0.0 for a real controller
      port: 5000
      up: z               # y in a room calibrated as Powerwall
      source: bodies      # for a model from ART-Human, leave out this and `joints`
      joints: {head: 0, left_hand: 1, right_hand: 2, left_foot: 3, right_foot: 4}
      list_ids: false     # true shows which id is where
  stage: {use: stage.web, inputs: {show: partner}}
