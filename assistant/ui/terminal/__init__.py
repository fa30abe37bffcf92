"""The terminal: keys and typed guesses in, and a live screen or plain lines out."""
