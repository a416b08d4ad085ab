"""scrapyd-deploy builds its egg through this file; the metadata is in pyproject.toml."""

import warnings

from setuptools import setup

# Every `pip install -e .` would warn that a folder named jobmonitor in the working folder comes
# first on import. In a clone, that folder is the very code that is being installed.
warnings.filterwarnings("ignore", "Editable installation")

setup()
