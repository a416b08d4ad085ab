from tests.kit.project import codes


def test_a_posting_that_only_the_second_layout_has_is_partial(vendor):
    board = vendor("jazzhr")
    board.edit("list.html", 'kL9mN1pQ2r">', 'zZ9mN1pQ2r">')
    assert codes(board.look()) == ["total_mismatch"]


def test_rows_that_lose_their_ids_are_no_empty_board(vendor):
    board = vendor("jazzhr")
    board.edit("list.html", "row_job_", "opening_")
    assert board.baseline()["listed"] == 2
