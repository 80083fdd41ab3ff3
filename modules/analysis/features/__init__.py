"""The 233 features of a moving body.

Each measure takes a block of frames, and live a block is one frame. Then it is the number of NumPy calls
that costs, not their size. So linear steps are folded into constant matrices, applied with `dot` as it is
cheaper to call than `@`, and formulas on a handful of numbers run on plain floats.
"""
