"""Conditions on A and B as students type them, by what they mean."""

MEANINGS = {
    lambda a, b: b <= min(5, a): [
        *("B <= min(5,A)", "B≤5 and B≤A", "b =< MIN(a, 5)", "B <= A, 5", "B<=5, B<=A"),
        *("B <= 5 && B <= A", "B<=5 & A>=B", "min{5, A} => B", "(B <= 5) AND (B <= A)"),
        *("when B <= min(5, A)", "if B ≤ A ∧ B ≤ 5.", "only if B <= 5, and B <= A", "A >= B <= 5"),
        *("not (B > 5 or B > A)", "!(B > min(5, A))", "$B \\leq \\min(5, A)$", "B < = min(5, A)"),
        *("B is at most 5 and B is less than or equal to A", "B<=5; B<=A", "5, A >= B"),
        *("B <= min(5, A), I think", "B <= min(5, A) because MIN cuts at E", "[B <= min(5, A)]"),
        *("B < min(5, A) or B = min(5, A)", "B <= (min(5, A))", "B <= min(5, A, inf)"),
    ],
    lambda a, b: b > min(5, a): [
        *("B>5 || B>A", "B>5 | B>A", "(B>5) || (B>A)", "either B > 5 or B > A"),
        *("I think when B > min(5, A)", "B > 5 ∨ B > A"),
    ],
    lambda a, b: 3 < a <= b: ["3 < A <= B", "B >= A > 3", "A > 3 and not B < A", "3<a≤b"],
    lambda a, b: a < -2 or b > 2.5: ["A < -2 or B > 2.5", "A<−2 || B>5/2", "A < - 2 ∨ 2.5 < B"],
    lambda a, b: a == b: ["A = B", "A == B", "A equals B", "A <= B <= A"],
    lambda a, b: a != b: ["A != B", "A ≠ B", "A <> B", "not A = B"],
    lambda a, b: a > 3 and (b < 2 or b > 5): ["A > 3 and (B < 2 or B > 5)"],
    lambda a, b: min(a, b) > 3: ["A, B > 3"],
    lambda a, b: True: ["always", "Always.", "for all values", "A <= B or A > B"],
    lambda a, b: False: ["never", "none", "A < A"],
}
