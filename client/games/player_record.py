"""How the player has done. Assisted, imported and one-screen games count in no figure."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass, replace

from stavrolexo.client.games.game_index import IndexedGame, Outcome, query, select

CHART_GAMES_MAX = 50

_HAS_RESULT = f"outcome IN ('{Outcome.WON}', '{Outcome.LOST}', '{Outcome.DRAWN}')"
_WAS_LEFT = f"outcome IN ('{Outcome.CLAIMED}', '{Outcome.ABANDONED}')"
_COUNTS = f"{_HAS_RESULT} AND NOT is_assisted"


@dataclass(frozen=True)
class HeadToHead:
    """The games against one friend, or one level of the computer."""

    name: str
    level: str
    won: int
    drawn: int
    lost: int
    points: int  # Ours, in the games that were played out.
    cut_short: int = 0  # Of those won, drawn or lost: by resignation, or for cheating.
    left: int = 0  # Games that they left, which have no result.
    left_behind: int = 0  # Of those, while we led.
    left_ahead: int = 0
    we_left: int = 0

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def average(self) -> int | None:
        played_out = self.games - self.cut_short
        return round(self.points / played_out) if played_out else None


@dataclass(frozen=True)
class PlayerRecord:
    opponents: tuple[HeadToHead, ...]  # The most played first.
    best_word: str
    best_word_score: int
    best_game: int
    seven_tile_words: int
    recent: tuple[IndexedGame, ...]  # Played out, oldest first.
    assisted: int = 0  # How many finished games were left out for that.

    @property
    def overall(self) -> HeadToHead:
        rows = [astuple(each)[2:] for each in (HeadToHead("", "", 0, 0, 0, 0), *self.opponents)]
        return HeadToHead("", "", *map(sum, zip(*rows, strict=True)))


def counted_games(count: int = -1) -> list[IndexedGame]:
    """The games that were played out with no help, newest first. With no `count`, all of them."""
    return select(f"WHERE {_COUNTS} AND is_played_out ORDER BY played_ns DESC LIMIT ?", count)


def player_record(nicknames: Mapping[bytes, str] | None = None) -> PlayerRecord:
    """`nicknames` are the player's own names for friends, by key."""
    names = nicknames or {}
    counted = f"FROM games WHERE {_COUNTS}"
    [(word, word_score)] = query(f"SELECT best_word, max(best_score) {counted}")
    [(game, sevens)] = query(f"SELECT max(own_score), sum(seven_tile_words) {counted}")
    [(assisted,)] = query(f"SELECT count(*) FROM games WHERE {_HAS_RESULT} AND is_assisted")
    return PlayerRecord(
        tuple(replace(tally, name=names.get(key, tally.name)) for key, tally in _tallies()),
        word or "",
        word_score or 0,
        game or 0,
        sevens or 0,
        tuple(reversed(counted_games(CHART_GAMES_MAX))),
        assisted,
    )


def scores_by_key() -> dict[bytes, HeadToHead]:
    """The games against each friend."""
    return {key: tally for key, tally in _tallies() if not tally.level}


def _tallies() -> list[tuple[bytes, HeadToHead]]:
    # A friend is their key. Beside max(), SQLite takes the other columns from that same row,
    # which here gives the name that they last used.
    tallies = query(
        f"""SELECT opponent, level, sum(outcome = ?1), sum(outcome = ?2), sum(outcome = ?3),
                   sum(own_score * is_played_out), sum({_HAS_RESULT} AND NOT is_played_out),
                   sum(outcome = ?4), sum(outcome = ?4 AND own_score > other_score),
                   sum(outcome = ?4 AND own_score < other_score), sum(outcome = ?5),
                   opponent_key, max(played_ns)
            FROM games WHERE {_COUNTS} OR {_WAS_LEFT}
            GROUP BY CASE level WHEN '' THEN opponent_key ELSE level END
            ORDER BY count(*) DESC, max(played_ns) DESC""",
        Outcome.WON,
        Outcome.DRAWN,
        Outcome.LOST,
        Outcome.CLAIMED,
        Outcome.ABANDONED,
    )
    return [(row[-2], HeadToHead(*row[:-2])) for row in tallies]
