"""Finding the list of jobs in a page or in JSON that no vendor's spider knows.

`add`, `add --example` and `repair` share one proposer for HTML and one for JSON. Both work alike:

1. Gather every list that might be the jobs (`lists`, `json_lists`).
2. Tell its columns apart by what they hold, and by their names where those help (`columns`).
3. Read it with the spider's own reader, and weigh the signs that the rows are jobs (`judging`).

Postings that are `Known`, from a source's history or the user's example, outweigh the other signs.
"""
