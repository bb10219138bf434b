"""What a reader takes away: notebooks, problem sets, and the wheel that they need."""
