"""One suite for every spider: it reads a good board rightly, and takes no bad one for good."""

import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Any

from jobmonitor.core.errors import UserError
from jobmonitor.core.postings.content import JOB_FIELDS
from jobmonitor.core.shapes import Json
from jobmonitor.system.files import read_text
from jobmonitor.system.saving import replace_file

CASES = (
    *("normal", "empty", "unknown_board", "cut_short", "failed_page", "renamed_container"),
    *("shifting_order", "slow_body", "foreign_refusal", "no_markup"),
)

_WITH_EVERY_POSTING = ("shifting_order", "slow_body", "no_markup")
_EMPTY_REASONS = {"window", "empty_unconfirmed"}


def conform(spider: str, case: str, project: str | Path, module: str = "") -> None:
    """Raises AssertionError unless `spider` passes `case` on `project/fixtures/SPIDER/`.

    `module` holds a spider that is not built in, and may be in `project`. All the cases are
    crawled on the first call, so a process sees no later edit to the spider or its replies.
    """
    __tracebackhide__ = True  # For pytest: the message says it all.
    if case not in CASES:
        raise ValueError(f"`case` must be one of {', '.join(CASES)}")
    folder = Path(project).absolute()
    try:
        normal, *_ = everything = _results(spider, str(folder), module)
        results = [each for each in everything if each["case"] == case]
        judged = [each for each in results if not _did_without(each, normal)]
        problems = [problem for each in judged if (problem := _problem(each))]
        problems += filter(None, (_what_is_lost(each, normal) for each in judged))
        if not results and case == "renamed_container":
            problems.append("No listing reply holds the `container` that board.toml names.")
        elif case == "normal" and not problems:
            problems += _differences(results[0], _expected_file(folder, spider))
    except UserError as error:
        problems = [str(error)]
    if problems:
        raise AssertionError("\n".join(problems))


def write_expected(spider: str, project: Path, module: str = "") -> tuple[Path, int]:
    """Save what `spider` reads from its normal board. Returns the file and its count of postings.

    Raises UserError, and writes nothing, unless that run is as it should be.
    """
    results = _results.__wrapped__(spider, str(project), module)
    result = next(each for each in results if each["case"] == "normal")
    if problem := _problem(result) or " ".join(_failed_postings(result)):
        raise UserError(f"Nothing was written. {problem} Mend the spider or its fixtures.")
    path = _expected_file(project, spider)
    replace_file(path, (as_expected(result["postings"]) + "\n").encode())
    return path, len(result["postings"])


def _expected_file(project: Path, spider: str) -> Path:
    return project / "fixtures" / spider / "expected.json"


@cache
def _results(*arguments: str) -> list[Json]:
    if not _reactor_is_taken():
        from jobmonitor.testing.trials import run_trials

        return run_trials(*arguments)
    done = subprocess.run(
        [sys.executable, "-m", "jobmonitor.testing.trials", *arguments],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise UserError(done.stderr.strip())
    sys.stderr.write(done.stderr)
    results: list[Json] = json.loads(done.stdout)
    return results


def _reactor_is_taken() -> bool:
    """pytest-twisted installs a reactor of its choice, and runs every test inside it."""
    reactor: Any = sys.modules.get("twisted.internet.reactor")
    return reactor is not None and (reactor.running or "Asyncio" not in type(reactor).__name__)


def _did_without(result: Json, normal: Json) -> bool:
    """Whether a lookup failed, and the run listed the normal board all the same."""
    ids, usual = ({each["id"] for each in run["postings"]} for run in (result, normal))
    return result["may_go_on"] and result["outcome"] == normal["outcome"] and ids == usual


def _problem(result: Json) -> str | None:
    what, outcome = result["what"], result["outcome"]
    reasons = {reason["code"]: reason["message"] for reason in result["reasons"]}
    why = " ".join(reasons.values())
    if "internal_error" in reasons:
        return f"With {what}, the spider raised an error other than Unreadable. {why}"
    if result["unused"] and result["case"] in CASES[:3]:
        unused, asked = (", ".join(result[key]) or "nothing" for key in ("unused", "asked"))
        return f"With {what}, {unused} was never asked for. The spider asked for {asked}. {why}"
    if result["wanted"] is None:
        return None
    if outcome != result["wanted"] or (outcome == "partial" and reasons.keys() != {"window"}):
        return f"With {what}, the run should be {result['wanted']}, and is {outcome}. {why}".strip()
    if result["case"] == "empty" and (result["listed"] or reasons.keys() - _EMPTY_REASONS):
        return f"With {what}, the run is not simply empty: {result['listed']} listed. {why}".strip()
    return None


def _what_is_lost(result: Json, normal: Json) -> str | None:
    """These faults are no excuse for a complete run to lack a posting."""
    if result["case"] not in _WITH_EVERY_POSTING or result["outcome"] != "complete":
        return None
    read = {each["id"] for each in result["postings"]} - result["failed_details"].keys()
    usual = {each["id"] for each in normal["postings"]} - normal["failed_details"].keys()
    if lost := sorted(usual - read):
        why = result["failed_details"].get(lost[0], "it is not listed")
        return f"With {result['what']}, the run is complete without posting {lost[0]}: {why}"
    return None


def _differences(result: Json, path: Path) -> list[str]:
    problems = _failed_postings(result)
    try:
        expected = {str(each["id"]): _filled(each) for each in json.loads(read_text(path))}
    except (ValueError, LookupError, TypeError) as error:
        raise UserError(f"{path} must be a JSON list of postings with ids: {error}") from None
    found = {each["id"]: _filled(each) for each in result["postings"]}
    problems += [f"Posting {key} was not found." for key in expected if key not in found]
    for key, posting in found.items():
        if key not in expected:
            problems.append(f"Posting {key} was not expected.")
            continue
        if result["recorded"] and "posted_at" not in expected[key]:
            posting.pop("posted_at", None)  # It may be counted back from today.
        problems += [
            f"Posting {key}: its {name} is {posting.get(name)!r}, not {expected[key].get(name)!r}."
            for name in JOB_FIELDS
            if posting.get(name) != expected[key].get(name)
        ]
    if problems:
        problems.append(
            f"If the spider is right, this belongs in {path}. "
            f"`jobmonitor spiders --write-expected {path.parent.name}` puts it there.\n"
            + as_expected(result["postings"])
        )
    return problems


def _failed_postings(result: Json) -> list[str]:
    return [f"Posting {key} failed: {why}" for key, why in result["failed_details"].items()]


def as_expected(postings: list[Json]) -> str:
    filled = [{"id": each["id"]} | _filled(each) for each in postings]
    return json.dumps(filled, indent=2, ensure_ascii=False)


def _filled(posting: Json) -> Json:
    """Without its empty fields, which a fixture need not spell out."""
    fields = {name: posting[name] for name in JOB_FIELDS if posting.get(name)}
    if isinstance(fields.get("salary"), dict):
        fields["salary"] = {k: v for k, v in fields["salary"].items() if v is not None}
    return fields
