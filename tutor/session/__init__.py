"""What is open, and the table of actions that every front end offers."""
