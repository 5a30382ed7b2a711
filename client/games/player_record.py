"""How the player has done over all their finished games."""

from dataclasses import dataclass

from stavrolexo.client.games.game_index import IndexedGame, Outcome, query, select

CHART_GAMES_MAX = 50

_FINISHED = f"WHERE outcome IN ('{Outcome.WON}', '{Outcome.LOST}', '{Outcome.DRAWN}')"


@dataclass(frozen=True)
class HeadToHead:
    """The games against one friend, or one level of the computer."""

    name: str
    level: str
    won: int
    drawn: int
    lost: int
    points: int

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost


@dataclass(frozen=True)
class PlayerRecord:
    opponents: tuple[HeadToHead, ...]  # The most played first.
    best_word: str
    best_word_score: int
    best_game: int
    seven_tile_words: int
    recent: tuple[IndexedGame, ...]  # Oldest first.

    @property
    def overall(self) -> HeadToHead:
        rows = [(each.won, each.drawn, each.lost, each.points) for each in self.opponents]
        return HeadToHead("", "", *(sum(row[column] for row in rows) for column in range(4)))


def player_record() -> PlayerRecord:
    # A friend is their key. Beside max(), SQLite takes the other columns from that same row,
    # which here gives the name that they last used.
    tallies = query(
        f"""SELECT opponent, level, sum(outcome = ?), sum(outcome = ?), sum(outcome = ?),
                   sum(own_score), max(played_ns)
            FROM games {_FINISHED}
            GROUP BY CASE level WHEN '' THEN opponent_key ELSE level END
            ORDER BY count(*) DESC, max(played_ns) DESC""",
        Outcome.WON,
        Outcome.DRAWN,
        Outcome.LOST,
    )
    [(word, word_score)] = query(f"SELECT best_word, max(best_score) FROM games {_FINISHED}")
    [(game, sevens)] = query(f"SELECT max(own_score), sum(seven_tile_words) FROM games {_FINISHED}")
    recent = select(f"{_FINISHED} ORDER BY played_ns DESC LIMIT ?", CHART_GAMES_MAX)
    opponents = tuple(HeadToHead(*row[:-1]) for row in tallies)
    return PlayerRecord(
        opponents, word or "", word_score or 0, game or 0, sevens or 0, tuple(reversed(recent))
    )
