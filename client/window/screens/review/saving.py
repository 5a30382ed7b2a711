"""Exports from the window, which chooses the file's name and says where it went."""

from stavrolexo.client.games.exports import GCG, PNG, free_path, save_gcg
from stavrolexo.client.window.board.picture import save_picture
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.core.formats.transcript import Transcript
from stavrolexo.core.rules.board import Board


def export_gcg(app: App, transcript: Transcript) -> None:
    path = free_path(transcript, GCG)
    save_gcg(transcript, path)
    app.toast(app.texts("export.saved", path=path))


def export_picture(app: App, transcript: Transcript, board: Board | None = None) -> None:
    """Of the final board, unless another is given."""
    path = free_path(transcript, PNG)
    save_picture(board or transcript.positions[-1].board, transcript.tile_set, app.texts, path)
    app.toast(app.texts("export.saved", path=path))
