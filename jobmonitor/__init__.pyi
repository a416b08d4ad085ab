from jobmonitor.core.errors import UserError
from jobmonitor.services.monitor import Monitor, open
from jobmonitor.services.results import Change, Delivery, Posting, Run, Status

__all__ = ["Change", "Delivery", "Monitor", "Posting", "Run", "Status", "UserError", "open"]
__version__: str
