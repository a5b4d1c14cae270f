"""What the projected screen says while a class answers, and afterwards. It names nobody."""

from collections.abc import Callable

from tutor.classroom.live import report
from tutor.classroom.live.lab import ActivityLog
from tutor.classroom.live.messages import ActivityPhase
from tutor.classroom.live.work import LabExam, LabPoll, LabRound, LabWork
from tutor.core.frame import Frame
from tutor.render.terminal.chart import Bar
from tutor.render.terminal.highlights import Highlights
from tutor.session.lecture import Lecture
from tutor.system.text import counted


class HostedActivity:
    """A poll, a round or an exam, as its teacher sees it."""

    def __init__(
        self,
        log: ActivityLog,
        work: LabWork,
        lecture: Lecture,
        get_connected: Callable[[], frozenset[int]],
    ) -> None:
        self.log = log
        self.work = work  # unanswered
        self._lecture = lecture
        self._get_connected = get_connected

    @property
    def is_open(self) -> bool:
        return self.log.phase is ActivityPhase.OPEN

    @property
    def class_size(self) -> int:
        """The number of students who are here, or have answered and left."""
        return len(self._get_connected().union(self.log.answered))

    @property
    def title(self) -> str:
        """A poll's question; or the kind of work, with its level."""
        return self.log.started.title

    @property
    def headline(self) -> str:
        """A few words on how far the class has got."""
        answered = self.log.answered
        if not isinstance(self.work, LabPoll):
            finished = sum(latest.marks.is_finished for latest in answered.values())
            return f"{finished} of {self.class_size} finished"
        if self.is_open:
            return f"{len(answered)} of {self.class_size} answered"
        return report.poll_result(self.log)

    @property
    def is_cut_short_if_stopped(self) -> bool:
        """Whether it is a round or an exam that someone who is here has not finished."""
        if isinstance(self.work, LabPoll) or not self.is_open:
            return False
        answered = self.log.answered
        finished = {student for student in answered if answered[student].marks.is_finished}
        return not self._get_connected() <= finished

    @property
    def bar_total(self) -> int:
        """The number of students that a full bar stands for."""
        is_of_answers = isinstance(self.work, LabPoll) and not self.is_open
        return len(self.log.answered) if is_of_answers else self.class_size

    def bars(self) -> list[Bar]:
        """Return the chart. An open poll's says nothing of which answers were given."""
        if not isinstance(self.work, LabPoll):
            return report.progress_bars(self.log, self.class_size)
        if self.is_open:
            return [Bar("answered", len(self.log.answered))]
        return report.poll_bars(self.log, self.work.spelling_of(self.work.question.answer))

    def remarks(self) -> list[str]:
        """Return the sentences under the chart. Until the results are revealed, none hints."""
        work = self.work
        if isinstance(work, LabPoll):
            if self.is_open:
                return [work.context.situation] if work.context.situation else []
            rules = [
                f'On "{mistake.name}": {mistake.rule}'
                for mistake, _students in report.commonest_mistakes([self.log])
            ]
            return [line for line in (work.result.reasoning, *rules) if line]
        if self.is_open:
            if self.log.started.seed:
                return ["Each student has a tree of their own. The one above is the lecture's."]
            return []
        mistakes = [
            f"{counted(students, 'student')}: {mistake.name}. {mistake.rule}"
            for mistake, students in report.commonest_mistakes([self.log])
        ]
        return [report.work_result(self.log), *mistakes]

    def lines(self) -> list[str]:
        """Return all of it as text."""
        lines = [self.title, f"{self.headline}."]
        if not (isinstance(self.work, LabPoll) and self.is_open):  # its bar only repeats that
            for bar in self.bars():
                label = f"{bar.label} (right)" if bar.is_right else bar.label
                lines.append(f"{label}: {bar.amount}{', ' if bar.note else ''}{bar.note}")
        return [*lines, *self.remarks()]

    def picture(self) -> tuple[Frame, Highlights]:
        """Return the frame to draw and its highlights: the lecture's, if each has a tree."""
        work = self.work
        if isinstance(work, LabPoll):
            frame, highlights = work.picture(is_revealed=not self.is_open)
            return frame, highlights._replace(is_poster=True)
        if self.log.started.seed:
            return self._lecture.picture()
        assert isinstance(work, LabRound | LabExam)
        if isinstance(work, LabExam):
            questions = work.sheet.questions
        else:
            questions = work.round.question_set_of(work.round.questions[0])
        frame = questions.blank_frame if self.is_open else questions.solved_frame
        return frame, Highlights(is_poster=True)
