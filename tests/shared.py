"""Real responses and pages. They belong to others, so they live outside the repository."""

from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"

needs_shared = pytest.mark.skipif(
    not (SHARED / "recorded").is_dir(), reason="the recordings of real boards are not here"
)
