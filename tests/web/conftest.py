import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from flask import Flask
from flask.templating import Environment
from jinja2 import FileSystemBytecodeCache
from parsel import Selector

from jobmonitor.web.app import create_app
from jobmonitor.web.server import address, listen
from jobmonitor.web.site import Editing


@pytest.fixture(autouse=True, scope="session")
def _compile_templates_once(tmp_path_factory):
    """Each test makes its own app, which would compile every template anew."""
    cache = FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Flask, "jinja_environment", partial(Environment, bytecode_cache=cache))
        yield


class Reader:
    """The dashboard of a project, without a socket."""

    def __init__(self, project, token=None, editing=None):
        self.client = create_app(project.workspace, token, editing).test_client()

    def get(self, url, status=200, **options):
        response = self.client.get(url, **options)
        assert response.status_code == status, response.text
        return response

    def page(self, url, status=200):
        return Selector(self.get(url, status).text)

    def texts(self, url, css):
        """The text of each element that `css` finds."""
        return [
            " ".join("".join(found.css("::text").getall()).split())
            for found in self.page(url).css(css)
        ]


class Editor(Reader):
    """The dashboard as `serve --edit` runs it."""

    def __init__(self, project, origin=None):
        super().__init__(project, editing=Editing(origin))

    def csrf_token(self):
        """From the page that answers a form without one."""
        refusal = self.client.post("/outbox/retry", headers={"Origin": "http://localhost"})
        return Selector(refusal.text).css("[name=csrf_token]::attr(value)").get()

    def post(self, url, fields=(), status=200):
        """Send a form as a browser would, and give the page that it leads to."""
        response = self.client.post(
            url,
            data={"csrf_token": self.csrf_token(), **dict(fields)},
            headers={"Origin": "http://localhost"},
            follow_redirects=True,
        )
        assert response.status_code == status, response.text
        return Selector(response.text)


@pytest.fixture
def editor():
    return Editor


@pytest.fixture
def reader():
    return Reader


@pytest.fixture
def served():
    """Starts a project's dashboard on a free loopback port, and gives its address."""
    running = []

    def start(project, token=None, editing=None):
        server = listen(project.workspace, "127.0.0.1", 0, token, editing)
        thread = threading.Thread(target=server.run, daemon=True)
        thread.start()
        running.append((server, thread))
        return address(server).rstrip("/")

    yield start
    for server, thread in running:
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(lambda s=server: s.asyncore.close_all(s._map))
        thread.join()


@pytest.fixture(scope="module")
def in_browser(chromium):
    """Calls a function with a new page. In a thread, since the reactor has this one's loop."""
    from playwright.sync_api import sync_playwright

    def start():
        asyncio.set_event_loop(asyncio.new_event_loop())
        playwright = sync_playwright().start()
        return playwright, playwright.chromium.launch(executable_path=chromium)

    def visit(origin, steps):
        problems = []

        def only_ours(route):
            if route.request.url.startswith(f"{origin}/"):
                return route.continue_()
            problems.append(route.request.url)
            return route.abort()

        with browser.new_context(base_url=origin) as context:
            context.route("**/*", only_ours)
            page = context.new_page()
            page.on("console", lambda message: problems.append(message.text))
            steps(page)
        assert problems == []

    with ThreadPoolExecutor(1) as thread:
        playwright, browser = thread.submit(start).result()
        yield lambda origin, steps: thread.submit(visit, origin, steps).result()
        thread.submit(browser.close).result()
        thread.submit(playwright.stop).result()
