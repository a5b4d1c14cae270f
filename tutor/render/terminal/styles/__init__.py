"""The node styles of the level renderer: label, box, card, poster, board, counts and miniature."""
