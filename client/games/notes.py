"""What the player keeps about a signed game that is no part of its record: help, and the chat."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from stavrolexo.client.games.seats import SeatFile
from stavrolexo.client.storage.home import FileTrouble, write_atomically
from stavrolexo.client.storage.json_file import read_json
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.text import CHAT_LENGTH_MAX, clean_line

FORMAT = 1
FILE_BYTES_MAX = 1024 * 1024


@dataclass(frozen=True)
class ChatLine:
    seat: Seat
    text: str
    is_waiting: bool = False  # Ours, and not known to have arrived.
    id: int = field(default=0, compare=False)  # Tells a line that is sent again from a new one.


@dataclass(frozen=True)
class Notes:
    has_help: bool = False  # A hint or the word finder was used.
    chat: tuple[ChatLine, ...] = ()

    @property
    def has_unsent_chat(self) -> bool:
        return any(line.is_waiting for line in self.chat)


NO_NOTES = Notes()


def notes_path(seat_file: SeatFile) -> Path:
    return seat_file.path.with_suffix(".notes")


def load_notes(seat_file: SeatFile) -> Notes:
    """Missing or damaged notes are no reason to hold up a game."""
    try:
        return read_json(
            notes_path(seat_file), _parse, newest_format=FORMAT, bytes_max=FILE_BYTES_MAX
        )
    except Problem as problem:
        if problem.reason is FileTrouble.NEWER:
            raise
        return NO_NOTES


def save_notes(seat_file: SeatFile, notes: Notes) -> None:
    chat = [[line.seat, line.text, line.is_waiting, line.id] for line in notes.chat]
    stored = {"format": FORMAT, "has_help": notes.has_help, "chat": chat}
    write_atomically(notes_path(seat_file), json.dumps(stored, ensure_ascii=False).encode())


def _parse(stored: dict[str, Any]) -> Notes:
    chat = (
        ChatLine(Seat(seat), clean_line(text, CHAT_LENGTH_MAX), bool(is_waiting), int(line_id))
        for seat, text, is_waiting, line_id in stored["chat"]
    )
    return Notes(bool(stored["has_help"]), tuple(chat))
