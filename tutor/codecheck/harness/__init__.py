"""The child process, which loads a learner's file and calls its functions.

It may be run by the learner's own Python, from 3.8 on, so it imports nothing of the tutor. It
judges nothing: it does what each request says, and reports what happened. Start at `server.py`;
`protocol.py` describes the messages.
"""
