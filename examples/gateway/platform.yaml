# A shadow that stands beside the partner. Start this, then any one of the four programs in this folder.
version: 1
modules:
  partner: {use: capture.simulated}
  shadow:
    use: bridges.grpc
    with:
      reads: {partner: [Skeleton, SkeletonLost]}
      publishes: [Skeleton, SkeletonLost]
      program: {aside: 1.8}   # metres along X
    inputs: {partner: partner}
  stage: {use: stage.web, inputs: {show: [partner, shadow]}}
