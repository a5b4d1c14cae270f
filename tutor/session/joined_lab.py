"""A live lab on a student's side: the lecture that they follow, and the work that they are set."""

from collections.abc import Callable

from tutor.classroom.live.admission import read_name
from tutor.classroom.live.client import LabClient
from tutor.classroom.live.messages import ActivityPhase, LabActivity, Seat, Standing
from tutor.classroom.live.work import LabExam, LabPoll, LabWork, open_work
from tutor.session.followed_lecture import FollowedLecture
from tutor.session.lab import LabStatus
from tutor.session.session import Session
from tutor.system.errors import TutorError
from tutor.system.jobs import PATIENCE, Job

WHAT_IS_SEEN = (
    "The teacher sees your name, whether you are here, and each answer and hint in this lab, with "
    "its time. Nothing else is sent, and the class sees only totals."
)

_LEAVING_TIME = 2.0  # seconds for which quitting waits for the last answers to be saved


class JoinedLab:
    """The student's end of a live lab."""

    def __init__(self, client: LabClient, session: Session) -> None:
        """Follow a lab that the client has joined. Raise TutorError if its tree cannot be shown."""
        self.client = client
        self.lecture = FollowedLecture(client.update)
        self.work: LabWork | None = None  # on the latest activity
        self.is_at_work = False  # whether that is on show, and not the lecture
        self._session = session
        self._activity: LabActivity | None = None
        self._phase = ActivityPhase.CLOSED
        self._was_too_late = False  # whether answers were still on their way when it was stopped
        self._opening: Job[None] | None = None
        self._opened: LabWork | None = None  # by that job
        self._work_problem = ""
        self._on_news: Callable[[], None] = lambda: None
        self.catch_up()

    @property
    def seat(self) -> Seat:
        assert self.client.update.seat is not None
        return self.client.update.seat

    @property
    def standing(self) -> Standing | None:
        """How the student stands in the activity that `work` is on, if it is still the latest."""
        standing = self.client.update.standing
        if standing and self.work and standing.activity == self.work.activity.number:
            return standing
        return None

    @property
    def phase(self) -> ActivityPhase:
        """How far the activity that `work` is on has got."""
        standing = self.standing
        if standing is None or (self.client.has_ended and standing.phase is ActivityPhase.OPEN):
            return ActivityPhase.CLOSED
        return standing.phase

    @property
    def has_work(self) -> bool:
        """Whether there is work to open. A poll is gone once the lecture has gone on."""
        if self.work is None or self.is_awaiting_marks:
            return False
        return not isinstance(self.work, LabPoll) or self.phase is not ActivityPhase.CLOSED

    @property
    def is_awaiting_marks(self) -> bool:
        """Whether an exam is handed in, whose marks would give answers to those still writing."""
        return (
            isinstance(self.work, LabExam)
            and self.work.is_over
            and self.phase is ActivityPhase.OPEN
        )

    def give_name(self, text: str) -> None:
        """Send the name of a student who shares an account. Raise TutorError if it is no name."""
        self.client.send_name(read_name(text))

    @property
    def is_work_saved(self) -> bool:
        """Whether the teacher has all the answers that were given to `work`."""
        standing = self.standing
        saved_revision = standing.saved_revision if standing else 0
        return self.work is not None and self.work.answers.revision <= saved_revision

    # The methods of a LabEnd

    @property
    def scene(self) -> FollowedLecture | LabWork:
        if self.work and self.is_at_work and not self.is_awaiting_marks:
            return self.work
        return self.lecture

    @property
    def problem(self) -> str:
        standing = self.standing
        if standing and standing.problem and not self.is_work_saved:
            return f"Your latest answer has not reached the teacher. {standing.problem}"
        return ""

    @property
    def greeting(self) -> str:
        """Who is hosting, and what they will see."""
        host = f"The account {self.client.host_account} is hosting."
        if not self.client.host_account:
            host = f"The host, at {self.client.address}, calls itself {self.seat.host}."
            host += " The connection is not encrypted."
        return f"{host} {WHAT_IS_SEEN}"

    def status(self) -> LabStatus:
        """Return how the student stands with the lab, or what has gone wrong."""
        client = self.client
        seat = self.seat
        if trouble := client.dismissal or self.lecture.problem or self._work_problem:
            return LabStatus(trouble, is_warning=True)
        if client.update.is_over:
            return LabStatus("The lab has ended. What you have open is yours to go on with.")
        if not client.is_connected:
            text = "The teacher is not connected. Trying again; your answers are kept."
            return LabStatus(text, is_warning=True)
        if self.scene is self.lecture:
            if self.lecture.is_away:
                return LabStatus("You have stepped away from the teacher's step.", seat.label, True)
            if seat.needs_name:
                text = f"Others share the account {seat.label}, so the teacher needs your name."
                return LabStatus(seat.name_problem or text, is_warning=True)
            if self.is_awaiting_marks:
                return LabStatus("Handed in. Your marks come when the teacher ends the exam.")
        elif not isinstance(self.work, LabPoll) and self.phase is not ActivityPhase.OPEN:
            if self._was_too_late:
                return LabStatus("The teacher stopped this before your latest answers arrived.")
            if self.work and not self.work.is_over:
                return LabStatus("The teacher has stopped this. Finish it to see your own marks.")
        host = client.host_account or seat.host
        return LabStatus(f"In the lab {seat.lab_name}, hosted by {host}", seat.label)

    def listen(self, on_news: Callable[[], None]) -> None:
        self._on_news = on_news
        self.client.on_news = on_news

    def catch_up(self) -> bool:
        """Follow the teacher to any new step, to a new activity, or back to the lecture.

        Return whether the teacher has done any of those.
        """
        update = self.client.update
        self.lecture.follow_workspace()
        has_moved = self.lecture.hear(update)
        if update.activity and update.activity != self._activity:
            self._begin_opening(update.activity)
        opened = self._opened
        if opened and opened is not self.work and opened.activity == self._activity:
            self._take_up(opened)
        standing = self.standing
        if standing and standing.phase is not self._phase:
            if self._phase is ActivityPhase.OPEN:
                self._was_too_late = not self.is_work_saved
            self._phase = standing.phase
            self.is_at_work = standing.phase is not ActivityPhase.CLOSED
            has_moved = True
        return has_moved

    def close(self) -> None:
        self.client.leave(_LEAVING_TIME)

    def exit_message(self) -> str:
        if not self.client.unsaved_answers or self.client.update.is_over:
            return ""
        return (
            "Your latest answers have not reached the teacher. They are saved here, and will be "
            "sent if you join again in time."
        )

    # Activities

    def _begin_opening(self, activity: LabActivity) -> None:
        """Make an activity's questions, which goes on in the background if it is slow."""

        def make_questions() -> None:
            try:
                self._opened = open_work(activity)
            except TutorError as error:
                self._work_problem = (
                    f"The teacher's {activity.kind.value} cannot be opened. {error}"
                )
            self._on_news()

        if self._opening:
            self._opening.cancel()
        self._activity = activity
        self._work_problem = ""
        self._opening = Job(make_questions).start()
        self._opening.wait(PATIENCE)

    def _take_up(self, work: LabWork) -> None:
        """Make this the student's work, with any answers that they have given to it before."""
        seat = self.seat
        number = work.activity.number
        at_host = self.client.update.answers
        if at_host and at_host.activity != number:
            at_host = None
        try:
            work.take_up(f"lab {seat.lab_id} {seat.student} {number}", at_host)
        except TutorError as error:
            self._work_problem = f"Your earlier answers cannot be opened. {error}"
        work.on_change = self.client.send_answers
        self.client.send_answers(work.answers)
        self._session.add_practice(work)
        self.lecture.try_to_rejoin()
        self.work = work
        self.is_at_work = False
        self._phase = ActivityPhase.CLOSED
        self._was_too_late = not self.is_work_saved
