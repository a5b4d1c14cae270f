"""The small widgets that screens, views and dialogs are composed of."""
