"""Whether a run read the whole list.

- A posting's absence counts only where the evidence proves that it did.
- Spiders record what they saw in `evidence`. Only `verdict` draws conclusions from it.
- Each missing proof is one of the coded `reasons`.
"""
