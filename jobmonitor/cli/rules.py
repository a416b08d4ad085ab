"""`rules test`."""

from collections.abc import Sequence

import click

from jobmonitor.api.rules import Trial, chosen_rules, postings_named, try_rules
from jobmonitor.cli import options, output
from jobmonitor.cli.app import App, pass_app
from jobmonitor.cli.output import counted, say
from jobmonitor.core.rules import Rule, explain
from jobmonitor.store.shapes import Json


@click.group("rules")
def rules_command() -> None:
    """Try the alert rules."""


@rules_command.command("test")
@click.argument("posting", required=False)
@click.option("--rule", "name", metavar="NAME", help="Only this rule.")
@options.source
@click.option(
    "--limit",
    type=click.IntRange(0),
    default=10,
    show_default=True,
    help="How many matches to list for each rule.",
)
@pass_app
def try_command(
    app: App, posting: str | None, name: str | None, source: str | None, limit: int
) -> None:
    """Show which stored postings each rule matches. Nothing is queued or sent.

    With POSTING, an id or a link, say which term let it in or kept it out.
    """
    rules = chosen_rules(app, name)
    if posting is None:
        _show_trials(try_rules(app, rules, source, limit))
        return
    for at, found in enumerate(postings_named(app, posting, source)):
        if at:
            say()
        say(f"{found['title']} ({found['source']}, id {found['id']}, {found['state']})")
        for rule in rules:
            _explain(rule, found, app.clock())


def _show_trials(trials: Sequence[Trial]) -> None:
    if not trials[0].tried:
        say("No postings to try the rules on yet. Try `jobmonitor run`.")
        return
    for trial in trials:
        share = f"{trial.matched:,} of {counted(trial.tried, 'posting')}"
        say(f"Rule {trial.rule.name} matches {share} ({_delivery(trial.rule)})")
        rows = [
            (p["source"], p["id"], p["title"], "; ".join(p["locations"])) for p in trial.examples
        ]
        if rows:
            output.print_table(("Source", "Id", "Title", "Place"), rows, "")
            if trial.matched > len(rows):
                say(f"and {trial.matched - len(rows):,} more; use --limit to see them")
        say()
    say("To see why a posting is in or out, run `jobmonitor rules test ID`.", err=True)


def _explain(rule: Rule, posting: Json, now: float) -> None:
    findings = list(explain(rule, posting["source"], posting, now))
    holds = all(finding.holds for finding in findings)
    say()
    say(f"Rule {rule.name}: {f'matches ({_delivery(rule)})' if holds else 'does not match'}")
    for finding in findings:
        say(f"  {'in ' if finding.holds else 'OUT'}  {finding.key}: {finding.why}")
    if not findings:
        say("  It sets no conditions.")


def _delivery(rule: Rule) -> str:
    text = f"{', '.join(rule.on)} to {', '.join(rule.channels) or 'no channel'}"
    if rule.digest:
        text += f", daily at {rule.digest.at:%H:%M} {rule.digest.zone or 'local time'}"
    return text
