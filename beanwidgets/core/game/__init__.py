"""Playing any game: its rules, referee, dealer, log and players."""
