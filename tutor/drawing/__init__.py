"""Pictures of a Frame."""
