"""Pictures of a frame: as cells for the terminal, and as figures for print."""
