"""Makes and checks the files in hardware/. Run it through scripts/hardware."""

from pathlib import Path

HARDWARE = Path(__file__).parents[1]
