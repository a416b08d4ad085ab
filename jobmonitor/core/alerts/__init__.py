"""Alert rules, and how alerts are gathered into messages.

`rules` holds what the user asked for, and `matching` applies it. `messages` says how alerts are
grouped and tried again, and `delivery` sends them.
"""
