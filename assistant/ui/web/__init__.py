"""The table page and the phones' private views."""

from assistant.ui.web.invitation import Invitation
from assistant.ui.web.lobby import Lobby
from assistant.ui.web.orders import Order
from assistant.ui.web.table import Table

__all__ = ["Invitation", "Lobby", "Order", "Table"]
