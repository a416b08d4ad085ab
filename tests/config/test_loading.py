import pytest

from jobmonitor.config import load_config
from jobmonitor.core.errors import UserError

SOURCE = '[sources.acme]\nurl = "https://job-boards.greenhouse.io/acme"\n'
SITE = '[sources.a]\nspider = "html"\nurl = "https://a.example"\ncontainer = "ul"\nitem = "li"\n'


@pytest.fixture
def load(tmp_path):
    def read(text, encoding="utf-8", **env):
        (tmp_path / "jobmonitor.toml").write_bytes(text.encode(encoding))
        return load_config(tmp_path / "jobmonitor.toml", env=env)

    return read


def test_a_source_takes_its_board_from_its_url_and_its_policy_from_the_defaults(load):
    source = load(f'[defaults]\ndelay = "0.5s"\nretries = 5\n{SOURCE}retries = 0').source("acme")
    assert (source.spider, source.board) == ("greenhouse", "acme")
    assert (source.delay, source.retries, source.interval, source.max_wait) == (0.5, 0, 1800, 60)


def test_the_database_is_beside_the_file_unless_the_environment_names_one(load, tmp_path):
    assert load('database = "data/x.db"').database == str(tmp_path / "data/x.db")
    named = str(tmp_path.parent / "y.db")
    assert load('database = "x.db"', JOBMONITOR_DATABASE=named).database == named


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_opens(load, encoding):
    text = f'{SOURCE}company = "Société"\n'.replace("\n", "\r\n")
    assert load(text, encoding).source("acme").company == "Société"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[sources.acme\n", "is not valid TOML"),
        ('databse = "x"', 'databse: unknown key; did you mean "database"'),
        (
            f'{SOURCE}intervall = "1h"',
            'sources.acme.intervall: unknown key; did you mean "interval"',
        ),
        (f"{SOURCE}interval = 30", "write a duration with its unit"),
        (f"{SOURCE}retries = -1", "sources.acme.retries"),
        (f'{SOURCE}origin = "http://127.0.0.1/path"', "only a scheme, host and port"),
        (f'{SOURCE}company = "${{FIRM}}"', "${FIRM} is not set; export FIRM"),
        ('[sources.a]\nurl = "https://a.example/jobs"', "jobmonitor add URL"),
        ('[sources.a]\nspider = "greenhose"\nboard = "a"', 'did you mean "greenhouse"'),
        ('[sources.a]\nspider = "lever"', "set `board`"),
        (SITE, "sources.a.fields: this key is required"),
        (SITE + 'fields = { title = "h3[", url = "a" }', "sources.a.fields.title"),
        (SITE + 'fields = { title = "h3", ulr = "a" }', 'did you mean "url"'),
        ('[channels.c]\ntype = "smpt"', 'did you mean "smtp"'),
        ('[alerts.a]\nchannels = ["mail"]', "there is no [channels.mail]"),
        ("sources = 3", "sources: it should be a table"),
    ],
)
def test_a_mistake_is_named_with_its_file(load, text, complaint):
    with pytest.raises(UserError, match=r"jobmonitor\.toml") as raised:
        load(text)
    assert complaint in str(raised.value)


def test_every_mistake_is_told_at_once_and_no_secret_with_them(load):
    with pytest.raises(UserError) as raised:
        load(f'{SOURCE}delay = 1\ntimeout = 2\n[channels.c]\ntype = "${{KEY}}"', KEY="hunter2x")
    assert len(str(raised.value).splitlines()) == 4
    assert "hunter2x" not in str(raised.value)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [(["run"], "jobmonitor add URL"), (["run", "acme"], 'no source "acme"')],
)
def test_running_nothing_is_a_plain_error_that_creates_no_database(project, words, complaint):
    assert complaint in project.cli(*words, code=2).stderr
    assert not (project.folder / "jobmonitor.db").exists()


def test_a_missing_config_says_how_to_make_one(project):
    project.path.unlink()
    assert "jobmonitor init" in project.cli("run", code=2).stderr
