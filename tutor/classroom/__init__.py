"""What a teacher runs: setting assignments, collecting them, and returning marks."""
