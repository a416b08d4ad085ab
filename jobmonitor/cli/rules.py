"""`rules test`."""

from collections.abc import Sequence

import click

from jobmonitor.cli import options, output
from jobmonitor.cli.app import App, pass_app
from jobmonitor.cli.output import counted, say
from jobmonitor.config.values import nearest
from jobmonitor.core.errors import UserError
from jobmonitor.core.rules import Rule, explain, matches
from jobmonitor.core.urls import canonical, is_web_url
from jobmonitor.store.postings import PostingFilter, find_postings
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
def try_rules(
    app: App, posting: str | None, name: str | None, source: str | None, limit: int
) -> None:
    """Show which stored postings each rule matches. Nothing is queued or sent.

    With POSTING, an id or a link, say which term let it in or kept it out.
    """
    rules = _rules(app, name)
    if posting is None:
        _preview(app, rules, source, limit)
        return
    for at, found in enumerate(_find(app, posting, source)):
        if at:
            say()
        say(f"{found['title']} ({found['source']}, id {found['id']}, {found['state']})")
        for rule in rules:
            _explain(rule, found, app.clock())


def _rules(app: App, name: str | None) -> list[Rule]:
    config = app.config()
    rules = {rule.name: rule for rule in config.routing.rules}
    if not rules:
        raise UserError(f"There are no rules yet; add an [alerts.NAME] table to {config.path}.")
    if name is not None and name not in rules:
        raise UserError(f'There is no rule "{name}"; {nearest(name, rules)}')
    return list(rules.values()) if name is None else [rules[name]]


def _preview(app: App, rules: Sequence[Rule], source: str | None, limit: int) -> None:
    total, now = 0, app.clock()
    counts = {rule.name: 0 for rule in rules}
    rows: dict[str, list[tuple[str, ...]]] = {rule.name: [] for rule in rules}
    for posting in find_postings(app.store(), PostingFilter(source=source)):
        total += 1
        for rule in rules:
            if matches(rule, posting["source"], posting, now):
                counts[rule.name] += 1
                if counts[rule.name] <= limit:
                    place = "; ".join(posting["locations"])
                    rows[rule.name].append(
                        (posting["source"], posting["id"], posting["title"], place)
                    )
    if not total:
        say("No postings to try the rules on yet. Try `jobmonitor run`.")
        return
    for rule in rules:
        share = f"{counts[rule.name]:,} of {counted(total, 'posting')}"
        say(f"Rule {rule.name} matches {share} ({_delivery(rule)})")
        if rows[rule.name]:
            output.print_table(("Source", "Id", "Title", "Place"), rows[rule.name], "")
        if counts[rule.name] > limit > 0:
            say(f"and {counts[rule.name] - limit:,} more; use --limit to see them")
        say()
    say("To see why a posting is in or out, run `jobmonitor rules test ID`.", err=True)


def _find(app: App, posting: str, source: str | None) -> list[Json]:
    store = app.store()
    found = list(find_postings(store, PostingFilter(source=source, state="all", id=posting)))
    if not found and is_web_url(posting):
        stored = find_postings(store, PostingFilter(source=source, state="all"))
        link = canonical(posting)
        found = [each for each in stored if canonical(each["url"] or "") == link]
    if not found:
        hint = f"for the rule, use --rule {posting}"
        if all(rule.name != posting for rule in app.config().routing.rules):
            hint = "copy its link from `jobmonitor jobs`"
        raise UserError(f'No stored posting has the id or link "{posting}"; {hint}.')
    return found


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
