"""A lecture that is shared with a class, and the activities that its teacher sets."""

import secrets
import socket
import threading
import time
from collections.abc import Callable, Sequence

from tutor.classroom.lectures import Slide
from tutor.classroom.live import report
from tutor.classroom.live.addresses import NetworkAddress, own_account
from tutor.classroom.live.journal import Advanced, Started
from tutor.classroom.live.lab import Lab
from tutor.classroom.live.messages import (
    LONGEST_TREE,
    ActivityKind,
    ActivityPhase,
    LabActivity,
    SlideText,
    StepShown,
    Update,
)
from tutor.classroom.live.report_files import summary_path, write_report
from tutor.classroom.live.server import LabServer
from tutor.classroom.live.work import LabPoll, LabWork, generated_document, open_work
from tutor.core.tree import NO_NODE
from tutor.formats.document import Document
from tutor.formats.writing import write_text
from tutor.games.position_tree import PositionTree
from tutor.learning.practice.levels import document_at, level_for
from tutor.session.hosted_activity import HostedActivity
from tutor.session.lab import LabStatus
from tutor.session.lecture import Lecture
from tutor.session.lecture_bookmark import SECONDS_KEPT
from tutor.system.errors import TutorError
from tutor.system.text import capitalised, counted, printable

_MOST_STEPS_POLLED = 200_000  # every student's copy must search the tree again to be asked
_MOST_NODES_SET = 200  # so that a whole exam fits in one message


def require_shareable(slides: Sequence[Slide]) -> None:
    """Raise TutorError if the tree of some slide cannot be sent to students."""
    for slide in {id(slide.document): slide for slide in slides}.values():
        tree = slide.document.tree
        name = printable(slide.title) or "The tree"
        if isinstance(tree, PositionTree) and tree.position.runs_users_code:
            raise TutorError(
                f"{name} needs a Python file of yours, and code is never sent to students. Write "
                "out its tree with `convert --to json`, and share that."
            )
        if len(write_text(slide.document)) > LONGEST_TREE:
            raise TutorError(
                f"{name} is too large to share: the limit is {LONGEST_TREE:,} characters, as a "
                ".tree file."
            )


def open_lab(name: str, notes: list[str]) -> Lab:
    """Return the unfinished lab of this name, or a new one. Raise TutorError if it cannot be kept.

    What the teacher should be told is added to `notes`.
    """
    lab = Lab(name)
    if lab.is_resumed and lab.journal.seconds_unused > SECONDS_KEPT:
        if lab.has_unreported_answers:
            table = printable(str(write_report(lab)))
            notes.append(f"An earlier lab called {name} was never ended. Its table is in {table}.")
        lab.journal.put_away()
        lab = Lab(name)
    if lab.is_resumed:
        students = counted(len(lab.students), "student")
        notes.append(
            f"Resumed the lab {name}, with {students}. For a new class, end it and start again."
        )
    if lab.journal.damaged_lines:
        lines = counted(lab.journal.damaged_lines, "damaged line")
        notes.append(f"Passed over {lines} in the lab's journal.")
    lab.record(lab.opened)
    return lab


class HostedLab:
    """The teacher's end of a live lab."""

    greeting = ""

    def __init__(
        self,
        lab: Lab,
        lecture: Lecture,
        listeners: Sequence[socket.socket],
        address: NetworkAddress | None = None,
    ) -> None:
        """Start to serve a lecture. `address` is that of the listener on the network, if any."""
        self.lab = lab
        self.lecture = lecture
        self.activity: HostedActivity | None = None  # until the lecture goes on
        self.is_over = False  # whether the teacher has ended it, so that it is not to be resumed
        self.has_shown_names = False
        self._address = address
        # These keep the lab's name from another process, until this one has written its files.
        self._held_sockets = [listener.dup() for listener in listeners]
        self._server = LabServer(lab, own_account(), listeners)
        self._shared_document: Document | None = None
        self._shared_text = ""
        self._closing = threading.Lock()
        self._farewell: str | None = None
        if lab.latest and lab.latest.phase is not ActivityPhase.CLOSED:
            self._show_activity(open_work(lab.latest.started.activity))
        self.catch_up()
        self._server.start()

    # The methods of a LabEnd

    @property
    def scene(self) -> Lecture | HostedActivity:
        return self.activity or self.lecture

    @property
    def problem(self) -> str:
        return self.lab.problem

    def status(self) -> LabStatus:
        """Return the command that joins the lab, and how many have joined."""
        target = self.lab.name
        if self._address:
            target = f"{self._address.for_students()} --code {self.lab.opened.code}"
        return LabStatus(f"minimax-tutor join {target}", f"{len(self.connected)} here")

    def listen(self, on_news: Callable[[], None]) -> None:
        self._server.on_news = on_news

    def catch_up(self) -> bool:
        """Have the lecture sent to the class as it now stands. No student can move it."""
        lecture = self.lecture
        lecture.follow_workspace()
        cursor = lecture.workspace.cursor
        slide = SlideText(lecture.title, lecture.place_text, hidden=tuple(lecture.workspace.hidden))
        if caption := lecture.caption:
            slide = slide._replace(
                has_caption=True, working=tuple(caption.working), why=caption.why
            )
        selected = None
        if cursor.selected != NO_NODE:
            selected = tuple(cursor.trace.tree.path(cursor.selected))
        step = StepShown(
            step=max(0, cursor.index),
            is_result_hidden=lecture.question is not None,
            shows_code=lecture.shows_code,
            selected=selected,
        )
        self._server.show(Update(tree=self._text_on_show(), slide=slide, step=step))
        return False

    def close(self) -> None:
        """Stop serving, and write the table. Unless the lab is over, it can be resumed."""
        with self._closing:
            if self._farewell is None:
                self._server.stop(self.is_over)
                self._farewell = "\n".join(self._write_report())
                for held in self._held_sockets:
                    held.close()

    def exit_message(self) -> str:
        return self._farewell or ""

    def _write_report(self) -> list[str]:
        """Write the lab's files, and put its journal away if it is over. Return what to say."""
        lab = self.lab
        lines = [f"The lab {lab.name} has ended."]
        if not self.is_over:
            lines = [f"The lab {lab.name} has stopped here. The same command resumes it."]
        elif lab.students:
            lines = [*report.summary_lines(lab), ""]
        if lab.students:
            try:
                table = write_report(lab)
            except TutorError as error:
                advice = "Make room, resume the lab with the same command, and end it again."
                return [*lines, f"The table could not be saved. {error} {advice}"]
            if table.parent == lab.journal.path.parent:
                lines.append("The current folder could not be written to.")
            lines += [f"The table: {table}", f"The summary: {summary_path(table)}"]
        if self.is_over:
            lab.journal.put_away()
        return lines

    # The class

    @property
    def connected(self) -> frozenset[int]:
        """The numbers of the students who are here now."""
        return self._server.connected

    def table_lines(self, as_shown: Callable[[str], str] = printable) -> list[str]:
        """Return the private table of students, as `report.table_lines` gives it."""
        return report.table_lines(self.lab, self.connected, time.time(), as_shown)

    def _text_on_show(self) -> str:
        """Return the lecture's tree and settings as they are sent."""
        document = self.lecture.workspace.document
        if document is not self._shared_document:
            self._shared_document = document
            self._shared_text = _text_to_send(document)
        return self._shared_text

    # Activities. Preparing one is slow and changes nothing, so it may be cancelled.

    def prepare_poll(self) -> LabWork:
        """Return the slide's own question, or else that on the next step, or raise TutorError."""
        cursor = self.lecture.workspace.cursor
        if cursor.recording.is_running or len(cursor.trace) > _MOST_STEPS_POLLED:
            raise TutorError(
                f"The class can be asked only about a search of up to {_MOST_STEPS_POLLED:,} "
                "steps, once it has all been recorded."
            )
        frame, _highlights = self.lecture.picture()
        activity = LabActivity(
            number=self._next_number(),
            kind=ActivityKind.POLL,
            tree=self._text_on_show(),
            step=max(0, frame.index),
            asks=None if self.lecture.is_on_detour else self.lecture.slide.asks,
            hidden=tuple(self.lecture.workspace.hidden),
        )
        return open_work(activity)

    def prepare_work(self, kind: ActivityKind, level: str, is_on_show: bool) -> LabWork:
        """Return a round or an exam: on the lecture's tree if `is_on_show`, or on a new one."""
        document = self.lecture.workspace.document
        if is_on_show:
            size = len(document_at(level, document).tree)
            if size > _MOST_NODES_SET:
                raise TutorError(
                    f"This tree has {size:,} nodes. Work in a lab has at most {_MOST_NODES_SET}."
                )
        else:
            document = generated_document(level, document.settings, secrets.token_hex(8))
        return open_work(LabActivity(self._next_number(), kind, _text_to_send(document), level))

    def usual_level(self) -> str:
        """Return the level of practice that suits the search on show, or else that of cuts."""
        workspace = self.lecture.workspace
        try:
            return level_for(None, workspace.settings, workspace.tree)
        except TutorError:
            return "cuts"

    def _next_number(self) -> int:
        return self.lab.latest.number + 1 if self.lab.latest else 1

    def begin(self, work: LabWork, has_tree_each: bool = False) -> None:
        """Put a prepared activity to the class. Raise TutorError if it cannot be recorded."""
        activity = work.activity
        details = ""
        if isinstance(work, LabPoll):
            title = work.question.prompt
            place = [
                self.lecture.title,
                self.lecture.place_text,
                f"step {work.context.before.index + 1}",
            ]
            answer = work.spelling_of(work.question.answer)
            details = f"{capitalised(', '.join(filter(None, place)))}. The answer is {answer}."
        else:
            trees = "a tree each" if has_tree_each else "one tree for all"
            title = f"{capitalised(activity.kind.value)}: {activity.level}, {trees}"
        seed = secrets.token_hex(8) if has_tree_each else ""
        self._server.record(Started(activity, title, time.time(), seed, details))
        self._show_activity(work)

    def _show_activity(self, work: LabWork) -> None:
        assert self.lab.latest is not None
        self.activity = HostedActivity(self.lab.latest, work, self.lecture, lambda: self.connected)

    def reveal(self) -> None:
        """Take no more answers, and show the results. The lecture goes to a poll's answer."""
        assert self.activity is not None
        self._server.record(Advanced(ActivityPhase.REVEALED, time.time()))
        work = self.activity.work
        if not isinstance(work, LabPoll) or work.activity.tree != self._text_on_show():
            return
        if work.activity.asks is None:
            self.lecture.advance_to(work.context.after.index)
        elif work.activity.asks == self.lecture.slide.asks:
            self.lecture.turn_to(self.lecture.number + 1)  # the lesson's own answer

    def return_to_lecture(self) -> None:
        """Put the activity away, whether or not it was revealed. Its answers are kept."""
        self._server.record(Advanced(ActivityPhase.CLOSED, time.time()))
        self.activity = None


def _text_to_send(document: Document) -> str:
    """Return a document as text, without the teacher's own words about it, which no slide shows."""
    return write_text(document._replace(about="", credit=""))
