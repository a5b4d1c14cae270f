"""The full screens. Each is directly under `BaseScreen`, and is composed of widgets."""
