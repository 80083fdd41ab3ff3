"""Another machine's LSL program, made of pylsl alone. Each sample is stamped as a tenth of a second old."""

import time

import pylsl

outlet = pylsl.StreamOutlet(pylsl.StreamInfo("Far pulse", "PPG", 1, 50, "double64", "far"))
while True:
    outlet.push_sample([time.time() % 1000], pylsl.local_clock() - 0.1)
    time.sleep(0.02)
