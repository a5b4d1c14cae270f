"""Step practice and exams, one tree after another, and what they show of a learner's progress."""
