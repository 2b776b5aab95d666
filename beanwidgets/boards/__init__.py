"""`bw.Game`, and the activities that show any game: its board, its review and the explorer."""
