"""Tools for testing a spider against mocks on loopback. docs/adding-a-spider.md is the guide."""

from jobmonitor.testing.conformance import CASES, conform

__all__ = ["CASES", "conform"]
