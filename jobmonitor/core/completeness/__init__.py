"""Whether a run read the whole list. Absence counts only where the evidence proves that it did."""
