"""The player's side of the daily puzzle: opening it, and telling friends how it went."""

from contextlib import suppress
from datetime import date

from stavrolexo.client.study.attempt import TRIES, Attempt, Exercise, Try
from stavrolexo.client.study.progress import DailyGo, Progress, today
from stavrolexo.client.study.store import read_progress
from stavrolexo.client.text.texts import Texts
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.study.daily import daily_puzzle

MARKS = 5


def open_daily(progress: Progress, tile_set: TileSet, day: date) -> DailyGo:
    """The puzzle as the player left it, or else a new one, which takes a moment to work out."""
    kept = progress.puzzle(day, tile_set)
    with suppress(Problem):
        if kept and kept.exercise.answers:
            return kept
    puzzle = daily_puzzle(tile_set, day)
    return DailyGo(
        day, Exercise.of(puzzle.view, puzzle.answer), kept.attempt if kept else Attempt()
    )


def marks(tried: Try, best_score: int) -> int:
    """How near a try came, out of MARKS. Only the answer gets them all."""
    share = MARKS * tried.score // max(best_score, 1)
    return MARKS if tried.is_right else min(max(share, 1), MARKS - 1)


def shared_result(go: DailyGo, tiles_name: str, streak: int, texts: Texts) -> str:
    """It names no word, square or score."""
    attempt, best = go.attempt, go.exercise.answers[0].score
    result = f"{len(attempt.tries) if attempt.is_solved else 'X'}/{TRIES} " + "💡" * attempt.hints
    rows = (
        (("🟩" if each.is_right else "🟨") * marks(each, best)).ljust(MARKS, "⬜")
        for each in attempt.tries
    )
    day = go.day.strftime(texts("puzzle.shared_date"))
    run = ["🔥 " + texts("puzzle.streak", count=streak)] if streak > 1 else []
    return "\n".join([f"Stavrolexo {day} · {tiles_name}", result.strip(), *rows, *run])


def menu_lines(texts: Texts) -> tuple[str, str]:
    """What the menu says under today's puzzle and under Study. It reads the progress file."""
    progress, day = Progress(), today()
    with suppress(Problem):  # Study itself reports it.
        progress = read_progress()
    attempts = [go.attempt for go in progress.puzzles.values() if go.day == day]
    streak = progress.streak(day)
    if any(each.is_solved for each in attempts):
        puzzle = texts("puzzle.menu.solved", count=streak)
    elif any(each.is_over for each in attempts):
        puzzle = texts("puzzle.menu.missed")
    else:
        puzzle = texts("puzzle.menu.keep", count=streak) if streak else texts("puzzle.menu.new")
    due = progress.waiting(day)
    return puzzle, texts("study.menu.due", count=due) if due else ""
