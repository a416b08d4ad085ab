from jobmonitor.api.monitor import Monitor, open
from jobmonitor.api.results import Change, Delivery, Posting, Run, Status
from jobmonitor.core.errors import UserError

__all__ = ["Change", "Delivery", "Monitor", "Posting", "Run", "Status", "UserError", "open"]
__version__: str
