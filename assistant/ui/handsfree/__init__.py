"""A whole evening with no screen and no keyboard."""
