"""The large widgets that screens share. Each brings the handlers of its own actions."""
