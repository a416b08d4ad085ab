"""Real responses and pages. They belong to others, so they live outside the repository.

JOBMONITOR_RECORDINGS names their folder. Without it, tests marked `needs_shared` are left out.
"""

import os
from pathlib import Path

import pytest

NAMED_FOLDER = os.environ.get("JOBMONITOR_RECORDINGS")
# Tests build their paths on import, so they need a folder even where they will not run.
SHARED = Path(NAMED_FOLDER or "no-recordings").expanduser().resolve()

needs_shared = pytest.mark.recordings
