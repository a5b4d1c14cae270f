"""How often a simulated learner's mistake is the first one named at the end of a round."""

from tests.support.learners import MISTAKEN, diagnosis_rate


def main():
    print("\n| A learner who keeps... | Diagnosed |\n|---|---|")
    for learner in MISTAKEN:
        print(f"| {learner.mistake} | {diagnosis_rate(learner, range(1000, 1200)):.1%} |")
