"""Whether a posting fits a rule: the one filter behind alerts and every query."""
