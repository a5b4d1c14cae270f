"""What makes the app safe and quick over SSH. Only this package uses Textual's private parts."""
