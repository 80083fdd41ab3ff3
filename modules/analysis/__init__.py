"""Features and gesture recognition."""

from .features.catalogue import FEATURE_NAMES
from .features.extractor import extract_features

__all__ = ["FEATURE_NAMES", "extract_features"]
