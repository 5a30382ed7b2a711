"""How one of the player's games looks: as a row of the list, and on the card beside it."""

from collections.abc import Mapping
from datetime import datetime

from pygame import FRect

from stavrolexo.client.games.game_index import IndexedGame, Outcome
from stavrolexo.client.games.kind import Origin
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.board.draw_board import BoardGrid
from stavrolexo.client.window.board.draw_tiles import draw_premium, draw_swatch
from stavrolexo.client.window.shared.faces import draw_face, level_face
from stavrolexo.client.window.toolkit.geometry import centred, cut_left, cut_right, inset, rows
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION, SMALL, STRONG
from stavrolexo.client.window.toolkit.paint.theme import Colour, Theme, faded
from stavrolexo.core.faces import face_for
from stavrolexo.core.rules.board import SQUARES, premium_at
from stavrolexo.core.rules.game import Game
from stavrolexo.protocol.log.report import Status

ROW_HEIGHT = 54


def opponent_name(name: str, level: str, texts: Texts) -> str:
    return texts("library.computer", level=texts(f"level.{level}")) if level else name


def game_name(entry: IndexedGame, texts: Texts) -> str:
    return opponent_name(entry.opponent, entry.level, texts) or entry.record.name


def date_played(entry: IndexedGame, texts: Texts, form: str = "library.date_and_time") -> str:
    return datetime.fromtimestamp(max(0, entry.played_ns // 10**9)).strftime(texts(form))


def status_name(entry: IndexedGame, texts: Texts) -> str:
    return texts(f"library.status.{_status(entry)}")


def _status(entry: IndexedGame) -> str:
    if entry.outcome is Outcome.IMPORTED:
        return "imported"
    if entry.origin is Origin.ONE_SCREEN:
        return "one_screen"
    if entry.is_assisted and entry.status not in (Status.CHEATED, Status.DAMAGED):
        return "assisted"
    return entry.status if entry.is_checked else "unchecked"


def draw_game_row(
    canvas: Canvas, rect: FRect, entry: IndexedGame, texts: Texts, faces: Mapping[bytes, str]
) -> None:
    """`faces` are those of friends, by key."""
    theme, room = canvas.theme, inset(rect, 2, 7)
    _draw_opponent(canvas, cut_left(room, room.h, 10), entry, faces)
    _draw_outcome(canvas, centred(cut_right(room, 100, 12), 100, 26), entry, texts)
    upper, lower = rows(room, 2, 0)
    if entry.tiles:  # A record that cannot be read has no score.
        score = f"{entry.own_score} – {entry.other_score}"
        canvas.text(score, cut_right(upper, canvas.ruler.width(score, STRONG) + 1, 8), STRONG)
    canvas.text(game_name(entry, texts), upper, STRONG)
    cut_left(lower, canvas.text(date_played(entry, texts), lower, SMALL, theme.muted).w, 12)
    if (entry.outcome, _status(entry)) != (Outcome.IN_PLAY, Status.UNFINISHED):
        _draw_status(canvas, lower, entry, texts)


def _draw_opponent(
    canvas: Canvas, rect: FRect, entry: IndexedGame, faces: Mapping[bytes, str]
) -> None:
    if entry.level:
        draw_face(canvas, level_face(entry.level), rect)
    elif entry.origin is Origin.SIGNED and entry.opponent:
        draw_face(canvas, face_for(entry.opponent, faces.get(entry.opponent_key, "")), rect)
    else:
        icon = "people" if entry.origin is Origin.ONE_SCREEN else "list"
        canvas.box(rect, faded(canvas.theme.accent, 0.14), rect.h)
        canvas.icon(icon, rect.center, canvas.theme.accent, 22)


def _draw_outcome(canvas: Canvas, badge: FRect, entry: IndexedGame, texts: Texts) -> None:
    is_due = entry.is_our_turn and not entry.level  # The computer is in no hurry.
    colour = _outcome_colour(entry.outcome, canvas.theme)
    canvas.box(badge, colour if is_due else faded(colour, 0.14), 13)
    outcome = texts(f"library.outcome.{'our_turn' if is_due else entry.outcome}")
    ink = canvas.theme.on_accent if is_due else colour
    canvas.text(outcome, inset(badge, 6, 0), CAPTION, ink, "centre")


def _outcome_colour(outcome: Outcome, theme: Theme) -> Colour:
    colours = {Outcome.WON: theme.good, Outcome.LOST: theme.bad, Outcome.IN_PLAY: theme.accent}
    return colours.get(outcome, theme.muted)


def _draw_status(canvas: Canvas, rect: FRect, entry: IndexedGame, texts: Texts) -> None:
    theme = canvas.theme
    icon, colour = {
        "verified": ("shield", theme.good),
        "cheated": ("warning", theme.bad),
        "damaged": ("warning", theme.bad),
        "assisted": ("hint", theme.muted),
        "one_screen": ("people", theme.muted),
        "imported": ("save", theme.muted),
    }.get(_status(entry), ("clock", theme.muted))
    canvas.icon(icon, cut_left(rect, 14, 4).center, colour, 14)
    canvas.text(status_name(entry, texts), rect, SMALL, theme.muted)


def draw_small_board(canvas: Canvas, rect: FRect, game: Game | None) -> None:
    """Too small for values and premium names, but enough to know the game by."""
    side = min(rect.size)
    grid = BoardGrid(centred(rect, side, side), canvas.scale)
    whole = grid.span([SQUARES[0], SQUARES[-1]])
    shift = rect.centerx - whole.centerx, rect.centery - whole.centery
    for square in SQUARES:
        cell = grid.cell(square).move(shift)
        if game and (tile := game.board.at(square)):
            value = game.tile_set.values[tile.on_rack]
            draw_swatch(canvas, tile.letter, cell, canvas.theme.tile_colour(value, game.tile_set))
        else:
            draw_premium(canvas, premium_at(square), cell, "")
