def test_the_request_names_the_board(vendor, server):
    board = vendor("hibob")
    board.baseline()
    assert server.asked[-1].headers["companyIdentifier"] == "tidepool"
    assert {"places": [{"country": "United Kingdom"}], "offices": ["Plymouth"]} in board.extras
