"""The stonework, graves and fires that the levels are built from."""
