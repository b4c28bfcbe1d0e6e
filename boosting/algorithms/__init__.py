"""The three loops, each short enough to read beside the textbook."""
