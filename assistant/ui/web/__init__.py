"""The table page and the phones' private views."""

from assistant.table.invitation import Invitation
from assistant.table.lobby import Lobby
from assistant.table.orders import Order
from assistant.table.table import Table

__all__ = ["Invitation", "Lobby", "Order", "Table"]
