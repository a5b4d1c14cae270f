"""The algorithms, and the record that they leave."""
