"""`rules test` and `rules send`."""

from collections.abc import Sequence

import click

from jobmonitor.cli import options, output
from jobmonitor.cli.options import pass_workspace
from jobmonitor.cli.outbox import report_sending
from jobmonitor.cli.output import say
from jobmonitor.core.alerts.rules import Rule
from jobmonitor.core.display import counted
from jobmonitor.core.errors import Exit
from jobmonitor.core.shapes import Json
from jobmonitor.matching.terms import understand
from jobmonitor.services import alerts
from jobmonitor.services.rules import (
    RuleResult,
    RuleTrial,
    chosen_rules,
    postings_named,
    try_rules,
    verdicts,
)
from jobmonitor.services.workspace import Workspace

_MOST_GROUPS = 20
_CHANGES = {
    "add": 'Add "{term}" to {key}.',
    "remove": 'Take "{term}" out of {key}.',
    "set": "Set {key} to {term}.",
    "unset": "Take out {key}.",
}


@click.group("rules")
def rules_command() -> None:
    """Try the alert rules, or send what one matches today."""


@rules_command.command("test")
@click.argument("posting", required=False)
@click.option("--rule", "name", metavar="NAME", help="Only this rule.")
@options.source
@click.option(
    "--limit",
    type=click.IntRange(0),
    default=10,
    show_default=True,
    help="How many matches to list for each rule, or near misses for each change.",
)
@click.option(
    "--near-misses",
    is_flag=True,
    help="List open postings that fail exactly one condition, by what would let them in.",
)
@options.as_json
@pass_workspace
def try_command(
    workspace: Workspace,
    posting: str | None,
    name: str | None,
    source: str | None,
    limit: int,
    near_misses: bool,
    as_json: bool,
) -> None:
    """Show how each rule is understood, and which stored postings it matches. Nothing is sent.

    With POSTING, an id or a link, say which term let it in or kept it out.
    """
    rules, now = chosen_rules(workspace, name), workspace.clock()
    if near_misses:
        if posting is not None:
            raise click.UsageError("Give a posting or --near-misses, not both.")
        _list_near_misses(workspace, rules, source, limit, as_json=as_json)
        return
    if posting is None:
        trials = try_rules(workspace, rules, source, limit)
        if as_json:
            output.print_json(_trial_json(trial, now) for trial in trials)
        else:
            _show_trials(trials, now)
        return
    judged = [
        (found, verdicts(workspace, rules, found["source"], found["id"], now))
        for found in postings_named(workspace, posting, source)
    ]
    if as_json:
        output.print_json(_verdict_json(found, one) for found, some in judged for one in some)
        return
    for at, (found, some) in enumerate(judged):
        if at:
            say()
        say(f"{found['title']} ({found['source']}, id {found['id']}, {found['state']})")
        if found["url"]:
            say(found["url"])
        for verdict in some:
            _show_verdict(verdict)


@rules_command.command("send")
@click.argument("name")
@click.option("--limit", type=click.IntRange(1), help="Only the latest so many.")
@click.option("--again", is_flag=True, help="Also those that the channels have heard of.")
@pass_workspace
def send_command(workspace: Workspace, name: str, limit: int | None, again: bool) -> None:
    """Send the open postings that the rule NAME matches, now, to its channels.

    A channel hears of each posting once. Exits with 4 if an alert could not be delivered.
    """
    matching, queued = alerts.queue_matches(workspace, name, again=again, limit=limit)
    said = f"Rule {name} matches {counted(matching, 'open posting')}."
    if not matching:
        said += f" See how it is understood with `jobmonitor rules test --rule {name}`."
    elif queued == limit and queued < matching:
        said += f" Queued the latest {queued:,} that had not been sent."
    elif queued < matching:
        said += f" Left out {matching - queued:,} already announced, which --again sends too."
    say(said, err=True)
    report = alerts.send(workspace)
    report_sending(report)
    if report.undelivered:
        click.get_current_context().exit(Exit.UNDELIVERED)


def _list_near_misses(
    workspace: Workspace, rules: Sequence[Rule], source: str | None, limit: int, *, as_json: bool
) -> None:
    from jobmonitor.services.near_misses import near_misses

    found = [(rule, near_misses(workspace, rule, source)) for rule in rules]
    if as_json:
        output.print_json(
            {
                "rule": rule.name,
                **remedy._asdict(),
                "count": len(misses),
                "postings": [miss.posting | {"why": miss.finding.why} for miss in misses[:limit]],
            }
            for rule, groups in found
            for remedy, misses in groups
        )
        return
    for rule, groups in found:
        total = counted(sum(len(misses) for _, misses in groups), "open job")
        say(f"Rule {rule.name} misses {total} by one condition.")
        for remedy, misses in groups[:_MOST_GROUPS]:
            say()
            say(f"{remedy.question} {_CHANGES[remedy.action].format(**remedy._asdict())}")
            for posting, finding, _ in misses[:limit]:
                place = "; ".join(posting["locations"])
                about = ", ".join(filter(None, [posting["company"] or posting["source"], place]))
                say(f"  {posting['title']} ({about}): {finding.why}")
                say(f"    {posting['url'] or posting['id']}")
            if misses[limit:]:
                say(f"  and {len(misses[limit:]):,} more; use --limit to see them")
        if rest := groups[_MOST_GROUPS:]:
            say()
            say(f"And {counted(len(rest), 'less likely change')}, which --json lists.")
        say()


def _trial_json(trial: RuleTrial, now: float) -> Json:
    return {
        "rule": trial.rule.name,
        "terms": [term._asdict() for term in understand(trial.rule, now)],
        "tried": trial.tried,
        "matched": trial.matched,
        "unjudged": trial.unjudged.postings if trial.unjudged else 0,
        "postings": trial.examples,
    }


def _verdict_json(posting: Json, verdict: RuleResult) -> Json:
    return {
        "rule": verdict.rule.name,
        **{key: posting[key] for key in ("source", "id", "title", "url")},
        "matches": verdict.matches,
        "findings": [finding._asdict() for finding in verdict.findings],
    }


def _show_trials(trials: Sequence[RuleTrial], now: float) -> None:
    for trial in trials:
        share = f"{trial.matched:,} of {counted(trial.tried, 'posting')}"
        say(f"Rule {trial.rule.name} matches {share} ({_delivery(trial.rule)})")
        for key, term, meaning, _ in understand(trial.rule, now):
            say(f'  {key} "{term}": {meaning}')
        if trial.flood:
            say(f"  {trial.flood}")
        if trial.unjudged:
            say(f"  {trial.unjudged.message}")
        rows = [
            (p["source"], p["id"], p["title"], "; ".join(p["locations"]), p["url"])
            for p in trial.examples
        ]
        if rows:
            output.print_table(("Source", "Id", "Title", "Place", "Link"), rows, "")
            if trial.matched > len(rows):
                say(f"and {trial.matched - len(rows):,} more; use --limit to see them")
        say()
    if trials[0].tried:
        say("To see why a posting is in or out, run `jobmonitor rules test ID`.", err=True)
        say("To see what a rule just misses, add --near-misses.", err=True)
    else:
        say("No postings to try the rules on yet. Try `jobmonitor run`.")


def _show_verdict(verdict: RuleResult) -> None:
    rule = verdict.rule
    say()
    outcome = f"matches ({_delivery(rule)})" if verdict.matches else "does not match"
    say(f"Rule {rule.name}: {outcome}")
    for finding in verdict.findings:
        say(f"  {'in ' if finding.holds else 'OUT'}  {finding.key}: {finding.why}")
    if not verdict.findings:
        say("  It sets no conditions.")


def _delivery(rule: Rule) -> str:
    text = f"{', '.join(rule.on)} to {', '.join(rule.channels) or 'no channel'}"
    if rule.digest:
        text += f", daily at {rule.digest.at:%H:%M} {rule.digest.zone or 'local time'}"
    return text
