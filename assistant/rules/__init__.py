"""What all games share: (state, action) gives (state, effects). No I/O."""
