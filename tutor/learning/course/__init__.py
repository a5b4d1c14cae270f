"""The course: its units and skills, what a learner has mastered, and what to do next."""
