"""Words about a Frame: narration, listings and reasons."""
