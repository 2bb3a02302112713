"""Live human action recognition: push a video's frames, and get its events."""

from ._kinelet import Event, Recognizer, Recorder, teach, to_link

__all__ = ["Event", "Recognizer", "Recorder", "teach", "to_link"]
