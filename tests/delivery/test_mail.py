"""SMTP, and what a mail says."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from jobmonitor.core.postings.content import Salary
from tests.kit.mail import MailServer, text_of

LOGIN = ("me", "correct horse")
HOSTILE = '<script>x</script> <b>=SUM(1)\r\nBcc: evil@example.org\n.\n\x1b[31m =?utf-8?q?=0A?= "'


@pytest.mark.parametrize(
    ("security", "login"), [("starttls", LOGIN), ("tls", LOGIN), ("starttls", ("mé", "pässwort"))]
)
def test_logs_in_over_tls(project, board, tls, security, login):
    with MailServer(security, tls, login) as mail:
        project.configure(channels={"mail": mail.channel})
        board(project).post("a")
        project.cli("send")
    assert mail.recipients == [["me@example.org"]]


def test_a_wrong_password_keeps_rows_pending_and_is_never_shown(project, board, tls):
    with MailServer("starttls", tls, LOGIN) as mail:
        project.configure(channels={"mail": mail.channel | {"password": "wrong-secret"}})
        board(project).post("a", "b")
        said = project.cli("send", code=4).output + project.cli("outbox").output
        assert "check `username` and `password`" in said
        assert "wrong-secret" not in said
        assert {row["status"] for row in project.json("outbox")} == {"pending"}
        project.configure(channels={"mail": mail.channel})
        project.cli("send", "--now")
    assert len(mail.messages) == 1


@pytest.mark.parametrize("security", ["starttls", "tls"])
@pytest.mark.parametrize("fault", ["authority", "name"])
def test_certificates_are_verified(project, tls, monkeypatch, security, fault):
    if fault == "authority":
        monkeypatch.delenv("SSL_CERT_FILE")
    with MailServer(security, tls, LOGIN) as mail:
        host = "localhost" if fault == "name" else "127.0.0.1"
        project.configure(channels={"mail": mail.channel | {"host": host}})
        assert "certificate is not trusted" in project.cli("channels", "test", code=4).stdout
    assert not mail.offered


def test_never_falls_back_to_the_clear(project, mail):
    project.configure(channels={"mail": mail.channel | {"security": "starttls"}})
    assert "check `port` and `security`" in project.cli("channels", "test", code=4).stdout
    assert not mail.offered


def test_a_passing_refusal_is_resent_with_the_same_message_id(project, board, mail):
    project.configure(channels={"mail": mail.channel})
    board(project).post("a")
    mail.answer = "451 4.3.0 Try later"
    project.cli("send", code=4)
    mail.answer = "250 OK"
    project.cli("send", "--now")
    first, second = mail.offered
    assert first["Message-ID"] == second["Message-ID"]


def test_a_message_refused_for_good_leaves_the_rest_to_go(project, board, mail):
    project.configure(channels={"mail": mail.channel})
    mail.answer = lambda message: "554 Spam" if "poison" in text_of(message) else "250 OK"
    board(project, "one").post("poison")
    board(project, "two").post("a", "b")
    project.cli("send", code=4)
    assert [row["status"] for row in project.json("outbox")] == ["failed", "sent", "sent"]
    assert [message["Subject"] for message in mail.messages] == ["2 new postings at two"]


def test_a_quota_is_the_channels_fault(project, board, mail):
    project.configure(channels={"mail": mail.channel})
    mail.answer = "550 5.4.5 Daily sending limit exceeded"
    board(project).post("a", "b")
    project.cli("send", code=4)
    assert {row["status"] for row in project.json("outbox")} == {"pending"}


def test_one_bad_recipient_does_not_stop_or_repeat_the_others(project, board, mail):
    to = ["Mé <me@example.org>", "gone@example.org"]
    project.configure(channels={"mail": mail.channel | {"to": to}})
    mail.refuse = {"gone@example.org": "550 No such user"}
    board(project).post("a")
    assert "gone@example.org: 550" in project.cli("send").stderr
    project.cli("send", "--now")
    assert mail.recipients == [["me@example.org"]]


def test_a_hostile_title_stays_text(project, board, mail):
    project.configure(channels={"mail": mail.channel})
    board(project).post("a", title=HOSTILE, company=HOSTILE, url="javascript:alert(1)")
    project.cli("send")
    (message,) = mail.messages
    assert mail.recipients == [["me@example.org"]]
    assert "Bcc" not in message
    assert message["Subject"].isprintable()
    page = text_of(message, "html")
    assert "&lt;script&gt;" in page
    assert not any(live in page for live in ("<script", "<b>=", "javascript:", "\x1b"))
    assert "=SUM(1) Bcc: evil@example.org" in text_of(message)
    assert "\x1b" not in text_of(message) + project.cli("outbox").output


def test_an_edit_shows_before_and_after(project, board, mail):
    project.configure(channels={"mail": mail.channel}, alerts={"edits": {"on": "modified"}})
    acme = board(project)
    pay = [Salary(amount, amount, "EUR", "year") for amount in (7_000_000, 8_000_000)]
    acme.post("a", salary=pay[0], description="We build. Two days at home. Apply.")
    acme.post("a", salary=pay[1], description="We build. No days at home. Apply.", title="Lead")
    project.cli("send")
    assert mail.messages[0]["Subject"] == "Changed: Lead at acme"
    for line in (
        "Title: Engineer a → Lead",
        "Pay: 70,000 EUR a year → 80,000 EUR a year",
        "Description: Two days at home. → No days at home.",
    ):
        assert line in mail.texts[0]


def test_the_page_fits_a_phone(project, board, mail, chromium):
    project.configure(channels={"mail": mail.channel})
    acme = board(project)
    acme.postings["long"] = acme.postings["old"] | {"title": "W" * 200, "url": "https://j.example/"}
    acme.post(*(f"n{number}" for number in range(59)), locations=("Berlin", "X" * 80))
    project.cli("send")

    def measure():
        from playwright.sync_api import sync_playwright

        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium)
            page = browser.new_page(viewport={"width": 360, "height": 700})
            page.set_content(text_of(mail.messages[0], "html"))
            return page.evaluate("[document.documentElement.scrollWidth, document.links.length]")

    with ThreadPoolExecutor(1) as pool:  # Playwright wants an event loop of its own.
        assert pool.submit(measure).result() == [360, 60]


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        ("534 5.7.9 Application-specific password required.", "needs an app password"),
        ("535 5.7.8 Username and Password not accepted. a1 - gsmtp", "needs an app password"),
        ("535 5.7.139 Authentication unsuccessful", "ending password logins"),
        ("550 5.7.30 Basic authentication is not supported", "ending password logins"),
        ("535 5.7.8 No", "check `username` and `password`"),
    ],
)
def test_a_refused_login_names_the_way_out(project, board, reply, advice):
    with MailServer(login=LOGIN) as mail:
        mail.login_refusal = f"{reply} (wrong-secret)"
        project.configure(channels={"mail": mail.channel | {"password": "wrong-secret"}})
        board(project).post("a")
        said = project.cli("send", code=4).output
    assert advice in " ".join(said.split())
    assert "wrong-secret" not in said
    assert [row["status"] for row in project.json("outbox")] == ["pending"]


@pytest.mark.parametrize(
    "reply",
    [
        "550 The from address does not match a verified Sender Identity.",
        "550 5.7.60 SMTP; Client does not have permissions to send as this sender",
        "554 5.2.252 SendAsDenied; " + "STOREDRV " * 50,
        "554 Message rejected: Email address is not verified.",
        "553 Sender is not allowed to relay emails",
    ],
)
def test_alerts_wait_while_the_sender_is_refused_after_the_message(project, board, mail, reply):
    project.configure(channels={"mail": mail.channel})
    mail.answer = reply
    board(project).post("a", "b")
    assert "set `from` to an address" in " ".join(project.cli("send", code=4).output.split())
    assert [row["status"] for row in project.json("outbox")] == ["pending"] * 2
    mail.answer = "250 OK"
    project.cli("send", "--now")
    assert (len(mail.offered), len(mail.messages)) == (2, 1)


@pytest.mark.parametrize(
    ("name", "greeting"),
    [("laptop", "[127.0.0.1]"), ("Zoë's Mac.local", "[127.0.0.1]"), ("a.example", "a.example")],
)
def test_we_greet_with_a_full_name_or_an_address(project, mail, monkeypatch, name, greeting):
    monkeypatch.setattr(socket, "gethostname", lambda: name)
    project.configure(channels={"mail": mail.channel})
    project.cli("channels", "test")
    assert mail.greeted_as == [greeting]


def test_no_mail_has_more_html_than_gmail_shows(project, board, mail):
    project.configure(channels={"mail": mail.channel})
    board(project).post(*map(str, range(400)), locations=("Zürich, Switzerland",), company="Acme")
    project.cli("send")
    sizes = [len(text_of(message, "html").encode()) for message in mail.messages]
    assert len(sizes) == 2
    assert 85_000 < sizes[0] < 92_000
    assert sum(text.count("https://jobs.example/") for text in mail.texts) == 400


def test_a_hang_up_at_the_login_is_a_probable_refusal(project, board, tls):
    class Abrupt(MailServer):
        def _authenticate(self, server, *more):
            server.transport.write(b"535 5.7.0 No\r\n")
            server.transport.close()
            return super()._authenticate(server, *more)

    with Abrupt("tls", tls, LOGIN) as mail:
        project.configure(channels={"mail": mail.channel | {"password": "wrong-secret"}})
        board(project).post("a")
        said = project.cli("send", code=4).output
    assert "probably refused" in said
    assert "app password" in said
    assert {row["status"] for row in project.json("outbox")} == {"pending"}


@pytest.mark.parametrize(
    ("username", "advice"),
    [("me@firm.example", "SMTP AUTH and basic authentication"), ("me@outlook.com", "as `to`")],
)
def test_microsofts_refusal_has_advice_for_each_kind_of_account(
    project, board, tls, username, advice
):
    with MailServer("tls", tls, LOGIN) as mail:
        mail.login_refusal = "535 5.7.139 Authentication unsuccessful"
        project.configure(channels={"mail": mail.channel | {"username": username}})
        board(project).post("a")
        assert advice in project.cli("send", code=4).output
