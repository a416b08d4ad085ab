"""The machine's Chromium, made cheaper for tests that open many profiles."""

import shlex
import shutil

# Each profile has a window, and drawing its address bar takes half of Chromium's time.
# Each also starts a spare process for a second page, which never comes.
# Only the last --disable-features counts, so Playwright's own is added to.
_WITHOUT_ADDRESS_BAR = """#!/bin/sh
unused=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess
for word; do
    shift
    case $word in --disable-features=*) word=$word,$unused;; esac
    set -- "$@" "$word"
done
exec %s "$@"
"""


def find_chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser")


def write_launcher(chromium, folder):
    """A script named `chromium`, which starts the real one."""
    script = folder / "chromium"
    script.write_text(_WITHOUT_ADDRESS_BAR % shlex.quote(chromium))
    script.chmod(0o755)
