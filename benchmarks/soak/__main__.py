"""Run from the repository's root: python -m benchmarks.soak [decisions|engine|failures]"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from benchmarks.soak import decisions, engine, failures
from benchmarks.soak.cases import CASES
from benchmarks.soak.truth import CEILINGS_WITHOUT_TEXT, ERRORS, rates

ROUNDS = 100
COMPANIES = {"decisions": 2_000, "engine": 100, "failures": 50}
IN_A_BATCH = 25


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=COMPANIES)
    parser.add_argument("--companies", type=int, help=f"each has {ROUNDS} runs")
    parser.add_argument("--seed", type=int, default=12)
    parser.add_argument("--no-text", action="store_true", help="html and json sources read none")
    parser.add_argument("--errors", action="store_true", help="list each error, with its company")
    parser.add_argument("--processes", type=int, help="default: one for each core")
    parser.add_argument("--follow", type=int, metavar="N", help="tell the story of company N")
    options = parser.parse_args()
    companies = options.companies or COMPANIES[options.part]
    if options.part == "failures":
        runs, counts = failures.soak(companies, 2 * ROUNDS, options.seed)
        _show({f"{outcome} runs": count for outcome, count in runs.items()} | counts)
        return any(count for name, count in counts.items() if not name.startswith("real"))
    if options.follow is None:
        counts = _run_in_batches(options, companies)
    else:
        story = {"reads_text": not options.no_text, "tell": partial(print, sep="\n    ")}
        counts, _ = decisions.soak(options.seed, [options.follow], ROUNDS, **story)
    names = sorted(name for name in counts if isinstance(name, str) and name not in ERRORS)
    _show({name: counts[name] for name in names})
    too_many = False
    for error, rate in rates(counts).items():
        of, ceiling = ERRORS[error]
        if options.no_text:
            ceiling = CEILINGS_WITHOUT_TEXT.get(error, ceiling)
        too_many |= rate > ceiling
        heading = f"{counts[error]:,} {error}: {rate:.2%} of {of}; at most {ceiling:.1%}"
        _show({case: counts[error, case] for case in CASES if counts[error, case]}, heading)
    return too_many


def _run_in_batches(options, companies):
    part = engine if options.part == "engine" else decisions
    soak = partial(part.soak, options.seed, rounds=ROUNDS, reads_text=not options.no_text)
    batches = [range(companies)[at : at + IN_A_BATCH] for at in range(0, companies, IN_A_BATCH)]
    counts = Counter()
    with ProcessPoolExecutor(options.processes, mp_context=get_context("spawn")) as pool:
        for more, errors in pool.map(soak, batches):
            counts += more
            for error in errors if options.errors else ():
                print(error, flush=True)
    return counts


def _show(counts, heading=None):
    if heading:
        print(f"\n{heading}")
    for name, count in counts.items():
        print(f"{count:>10,}  {name}")


if __name__ == "__main__":
    sys.exit(main())
