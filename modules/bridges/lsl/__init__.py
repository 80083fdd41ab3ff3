"""Lab Streaming Layer: a run beside EEG, physiology and an experiment's markers."""
