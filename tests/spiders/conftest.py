from functools import partial

import pytest

from tests.spiders.vendor import Vendor


@pytest.fixture
def vendor(project, server):
    """Call it with a spider's name, and any source keys."""
    return partial(Vendor, project, server)
