"""Fuzz one parser: `python -m benchmarks.fuzz TARGET -max_total_time=60`, or `make fuzz`.

Flags after TARGET go to libFuzzer. So does an input that it saved in build/fuzz, to run it again.
"""

import importlib
import sys
import time
from pathlib import Path

import atheris

# Each target's module, and the most bytes of input that it is given.
TARGETS = {
    "salary": ("readers", 200),
    "dates": ("readers", 200),
    "facts": ("readers", 200),
    "links": ("links", 300),
    "jsonld": ("jsonld", 400),
    "lists": ("lists", 300),
}
FINDINGS = Path("build/fuzz")
MOST_CPU_SECONDS = 3  # For one input. libFuzzer's own limit is wall time, which others use up too.


def main(name: str, flags: list[str]) -> None:
    module, longest = TARGETS[name]
    with atheris.instrument_imports(include=["jobmonitor"]):
        target = getattr(importlib.import_module(f"benchmarks.fuzz.{module}"), name)

    def timed(data: bytes) -> None:
        start = time.process_time()
        target(data)
        assert time.process_time() - start < MOST_CPU_SECONDS, "too slow"

    FINDINGS.mkdir(parents=True, exist_ok=True)
    usual = [f"-max_len={longest}", "-len_control=0", "-timeout=60", "-print_final_stats=1"]
    atheris.Setup([sys.argv[0], *usual, f"-artifact_prefix={FINDINGS}/{name}-", *flags], timed)
    atheris.Fuzz()


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"Name a target: {', '.join(TARGETS)}.")
    main(sys.argv[1], sys.argv[2:])
