"""What tests need from the machine."""

import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def need(*programs):
    """Skip the calling test or fixture, naming what is missing, unless all are on PATH."""
    missing = [program for program in programs if shutil.which(program) is None]
    if missing:
        pytest.skip(f"not installed: {', '.join(missing)}")
