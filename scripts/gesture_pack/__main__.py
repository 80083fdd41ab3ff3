"""Rebuild the built-in gesture pack. Run it after changing a movement, a feature or the training."""

import argparse
from pathlib import Path

from kinesync_modules.analysis.gestures.pack import BUILT_IN_PACK, save_pack

from .recipe import Recipe

ROOT = Path(__file__).resolve().parents[2]

parser = argparse.ArgumentParser("python -m scripts.gesture_pack", description=__doc__)
parser.add_argument("data", type=Path, help="the folder with gestures/ui-prmd, exercise and dyads/cmu-salsa")
parser.add_argument("-o", "--output", type=Path, default=ROOT / "scenarios" / BUILT_IN_PACK)
options = parser.parse_args()
save_pack(Recipe(options.data).pack(), options.output, overwrite=True)
print(f"Wrote {options.output}.")
