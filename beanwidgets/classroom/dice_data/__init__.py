"""A class's real rolls: counting them, reading them from files, and testing them."""
