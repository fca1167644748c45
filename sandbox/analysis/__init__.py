"""What can be learned from teams and runs: tournaments, ratings, reports, simpler programs."""
