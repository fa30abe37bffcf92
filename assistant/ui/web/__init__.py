"""The table page and the phones' private views."""

from assistant.ui.web.invitation import Invitation
from assistant.ui.web.new_game import NewGame
from assistant.ui.web.setup_page import SetupPage
from assistant.ui.web.table import Table

__all__ = ["Invitation", "NewGame", "SetupPage", "Table"]
