"""Alert rules, and how alerts are gathered into messages."""
