"""What a run read, set beside the stored content, just before its changes are planned.

`identity` asks again which rows are which postings, now with their places and texts. `content`
notices a field that the board has lost, so that the loss is not taken for edits.
"""
