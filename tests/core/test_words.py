import re

from hypothesis import given, settings
from hypothesis import strategies as st

from jobmonitor.core.words import index_text, index_words


@settings(max_examples=500)
@given(st.text("aC1 .+#*_-'\né后", max_size=30))
def test_both_databases_are_given_the_same_words(text):
    as_sqlite_splits_it = re.findall(r"[a-z0-9+#.\x80-\U0010ffff]+", index_text(text).lower())
    assert set(as_sqlite_splits_it) == index_words(text)
