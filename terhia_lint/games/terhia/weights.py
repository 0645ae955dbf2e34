"""The weights of the likelihood reader, which `benchmarks/fit_weights.py` writes."""

from pathlib import Path

FILE = Path(__file__).with_suffix(".json")


def read_weights() -> bytes:
    return FILE.read_bytes()
