"""Sending the outbox: the sender, the wording of alerts, and one module per kind of channel.

- An alert is marked sent only after its channel took it. So a crash may repeat one, and loses none.
- Channels are sent to side by side, so one that is down holds up no other.
- What a board wrote stays text in every format, and no error shows a channel's secret.
"""
