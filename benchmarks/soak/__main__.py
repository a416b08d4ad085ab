"""Run from the repository's root: python -m benchmarks.soak [decisions|engine|failures]"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from benchmarks.soak import decisions, engine, failures
from benchmarks.soak.excuses import EXCUSES
from benchmarks.soak.truth import ERRORS

ROUNDS = 100
COMPANIES = {"decisions": 10_000, "engine": 100, "failures": 50}
IN_A_BATCH = 25


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=COMPANIES)
    parser.add_argument("--companies", type=int, help=f"each has {ROUNDS} runs")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--stormy", action="store_true", help="let changes to a site overlap")
    parser.add_argument("--follow", type=int, metavar="N", help="tell the story of company N")
    options = parser.parse_args()
    companies = options.companies or COMPANIES[options.part]
    if options.part == "failures":
        runs, counts = failures.soak(companies, 2 * ROUNDS, options.seed)
        _show({f"{outcome} runs": count for outcome, count in runs.items()} | counts)
        return any(count for name, count in counts.items() if not name.startswith("real"))
    if options.follow is None:
        counts, errors = _run_in_batches(options, companies)
    else:
        story = {"stormy": options.stormy, "tell": partial(print, sep="\n    ")}
        counts, errors = decisions.soak(options.seed, [options.follow], ROUNDS, **story)
    _show({name: counts[name] for name in sorted(counts) if name not in (*ERRORS, *EXCUSES)})
    _show({name: counts[name] for name in ERRORS}, "Errors")
    _show({name: counts[name] for name in EXCUSES}, "Errors that no monitor could avoid")
    return bool(errors)


def _run_in_batches(options, companies):
    soak = (
        engine.soak if options.part == "engine" else partial(decisions.soak, stormy=options.stormy)
    )
    batches = [range(companies)[at : at + IN_A_BATCH] for at in range(0, companies, IN_A_BATCH)]
    counts, errors = Counter(), []
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for more, wrong in pool.map(partial(soak, options.seed, rounds=ROUNDS), batches):
            counts += more
            errors += wrong
            for error in wrong:
                print(error, flush=True)
    return counts, errors


def _show(counts, heading=None):
    if heading:
        print(f"\n{heading}")
    for name, count in counts.items():
        print(f"{count:>10,}  {name}")


if __name__ == "__main__":
    sys.exit(main())
