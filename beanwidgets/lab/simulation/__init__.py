"""Playing many games quickly, and what they come to."""
