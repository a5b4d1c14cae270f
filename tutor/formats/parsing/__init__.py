"""The parts that several readers share: they parse pieces of text, and assemble nodes."""
