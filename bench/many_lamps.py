#!/usr/bin/env python3
"""Prints the benchmark with 1,000 unshadowed lamps spread evenly through its hall."""
from itertools import product
from pathlib import Path

HALL = ((-20.5, 19.5), (0.0, 12.0), (-9.0, 8.0))
COUNTS = (20, 5, 10)


def main() -> None:
    print(Path(__file__).with_name("benchmark.toml").read_text())
    axes = [[round(low + (high - low) * (i + 0.5) / count, 3) for i in range(count)]
            for (low, high), count in zip(HALL, COUNTS)]
    for position in product(*axes):
        print(f"[[light]]\nposition = {list(position)}\nintensity = 50\nrange = 3\nshadows = false")


if __name__ == "__main__":
    main()
