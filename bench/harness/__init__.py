"""What the rows are made of, and how they are timed and reported."""
