"""Sending the outbox: the sender, the wording of alerts, and one module per kind of channel."""
