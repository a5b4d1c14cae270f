"""All that makes the app safe and quick over SSH. Only it uses Textual's private parts."""
