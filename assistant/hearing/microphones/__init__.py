"""Step 2: with several microphones, tell whose voice each stretch is, and which of them hears it best."""
