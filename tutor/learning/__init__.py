"""What a learner does: answering questions, practising, and taking lessons."""
