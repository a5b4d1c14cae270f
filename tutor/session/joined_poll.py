"""What a student is told about a poll, on the screen or line by line."""

from tutor.classroom.live.messages import ActivityPhase
from tutor.classroom.live.work import LabPoll
from tutor.core.presenter import Explanation
from tutor.learning.practice.rounds import feedback_on
from tutor.session.joined_lab import JoinedLab


def receipt(lab: JoinedLab, poll: LabPoll) -> str:
    """Return what has become of the student's answer to a poll that is not revealed."""
    if lab.phase is not ActivityPhase.OPEN:
        return "The teacher has closed this question."
    if not poll.choice:
        return ""
    if lab.is_work_saved:
        return f"The teacher has your answer: {poll.choice}. You can still change it."
    return f"Sending your answer: {poll.choice}…"


def verdict(lab: JoinedLab, poll: LabPoll) -> Explanation:
    """Return the answer to a poll that is revealed, with the reason and how the class did."""
    result = poll.result
    feedback = feedback_on(result)
    lines = [feedback.why or result.reasoning]
    if not lab.is_work_saved:
        lines.append("This answer reached the teacher too late to be in the totals.")
    if lab.standing and lab.standing.class_result:
        lines.append(f"The class: {lab.standing.class_result.lower()}.")
    return Explanation(feedback.working, "\n".join(lines))
