"""What `pyproject.toml` cannot say."""

from setuptools import find_packages, setup

FOLDERS = {"kinesync": "kinesync", "kinesync_modules": "modules", "kinesync_scenarios": "scenarios"}

setup(
    packages=[
        *FOLDERS,
        *(f"{top}.{sub}" for top, folder in FOLDERS.items() for sub in find_packages(folder)),
    ],
)
