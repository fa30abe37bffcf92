"""Every setting: the bundled config.toml, then the user's own over it."""

from assistant.settings.loading import language_set, load_settings, user_file
from assistant.settings.model import Settings
from assistant.settings.saving import save_settings, start_user_file

__all__ = ["Settings", "language_set", "load_settings", "save_settings", "start_user_file", "user_file"]
