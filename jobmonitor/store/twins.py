"""Twins: one posting that several sources list."""

from sqlalchemy import ColumnElement, FromClause, and_, exists, or_

from jobmonitor.store.schema import postings

twin = postings.alias("twin")


def _has_its_link_alone(posting: FromClause) -> ColumnElement[bool]:
    other = postings.alias()
    sibling = exists().where(
        other.c.url_key == posting.c.url_key,
        other.c.source_id == posting.c.source_id,
        other.c.pk != posting.c.pk,
    )
    return ~sibling.correlate_except(other)


# A link that a source gives to several postings is a page, so there the titles must agree too.
IS_TWIN = and_(
    twin.c.url_key == postings.c.url_key,
    twin.c.source_id != postings.c.source_id,
    or_(
        twin.c.title == postings.c.title,
        and_(_has_its_link_alone(postings), _has_its_link_alone(twin)),
    ),
)
