"""Rewriting a game in the few forms that Quackle and Macondo both read, and undoing that.

Each change leaves a note, which those programs only display. docs/formats.md lists them.
"""

import re
from collections import Counter
from dataclasses import replace

from stavrolexo.core.formats.gcg.syntax import USUAL_TILES
from stavrolexo.core.formats.transcript import Event, EventKind, ReplayPosition, Transcript
from stavrolexo.core.rules.placement import rack_letters

_UNKNOWN_RACK = "#rack-unknown"
_LEFTOVERS = "#leftovers"
_DEDUCTED = re.compile(r"#deducted ([0-9]{1,6})")
_WORD_LIST = "#word-list "
_TOURNAMENT_LIST = re.compile(r"[A-Z]{3,5}[0-9]*")
_ENDINGS = (EventKind.WENT_OUT, EventKind.LEFTOVER)


def to_portable(game: Transcript) -> Transcript:
    events = [_with_rack(*pair) for pair in zip(game.events, game.positions, strict=False)]
    game = _with_portable_ending(replace(game, events=tuple(events)))
    # Macondo opens the word list that a game names, and has only the tournaments' own.
    name = game.words_name
    if name and game.tile_set.name == USUAL_TILES and not _TOURNAMENT_LIST.fullmatch(name):
        return replace(game, words_name="", notes=(_WORD_LIST + name, *game.notes))
    return game


def from_portable(game: Transcript) -> Transcript:
    events = [
        replace(event, rack="", notes=event.notes[1:])
        if event.notes[:1] == (_UNKNOWN_RACK,)
        else event
        for event in game.events
    ]
    game = _with_own_ending(replace(game, events=tuple(events)))
    if game.notes and game.notes[0].startswith(_WORD_LIST):
        name = game.notes[0].removeprefix(_WORD_LIST)
        return replace(game, words_name=name, notes=game.notes[1:])
    return game


def _with_rack(event: Event, before: ReplayPosition) -> Event:
    """Neither program reads a line without a rack, so unplayed tiles stand in for one."""
    if event.rack or event.kind in _ENDINGS:
        return event
    unplayed = Counter(before.tile_set.tiles) - Counter(rack_letters(tuple(before.board)))
    stand_in = event.known_rack or "".join(unplayed.elements())[: event.exchanged or 1]
    return replace(event, rack=stand_in, notes=(_UNKNOWN_RACK, *event.notes)) if stand_in else event


def _with_portable_ending(game: Transcript) -> Transcript:
    """Quackle knows no deduction. Giving both sums to whoever went out leaves the same lead."""
    first = next((at for at, x in enumerate(game.events) if x.kind is EventKind.LEFTOVER), 0)
    if not first:
        return game
    *earlier, last = game.events[:first]
    leftovers = game.events[first:]
    if last.kind is EventKind.WENT_OUT:
        loss = -leftovers[0].points
        notes = (*last.notes, f"#deducted {loss}", *leftovers[0].notes)
        both = replace(last, points=last.points + loss, total=last.total + loss, notes=notes)
        merged = replace(game, events=(*earlier, both))
        if _with_own_ending(merged) == game:
            return merged
    # When nobody went out, Quackle deducts the racks by itself, if it is told them.
    noted = replace(last, notes=(*last.notes, _LEFTOVERS))
    racks = game.last_racks if any(game.last_racks) else _leftover_racks(game)
    return replace(game, events=(*earlier, noted, *leftovers), last_racks=racks)


def _with_own_ending(game: Transcript) -> Transcript:
    if any(_LEFTOVERS in event.notes for event in game.events):
        events = tuple(
            replace(event, notes=tuple(note for note in event.notes if note != _LEFTOVERS))
            for event in game.events
        )
        is_repeated = game.last_racks == _leftover_racks(game)
        return replace(game, events=events, last_racks=("", "") if is_repeated else game.last_racks)
    if not game.events or (last := game.events[-1]).kind is not EventKind.WENT_OUT:
        return game
    for at, note in enumerate(last.notes):
        if found := _DEDUCTED.fullmatch(note):
            loss, other, left = int(found[1]), 1 - last.player, last.letters
            gain = replace(
                last, points=last.points - loss, total=last.total - loss, notes=last.notes[:at]
            )
            total, notes = game.scores[other] - loss, last.notes[at + 1 :]
            deduction = Event(other, EventKind.LEFTOVER, left, -loss, total, None, left, 0, notes)
            return replace(game, events=(*game.events[:-1], gain, deduction))
    return game


def _leftover_racks(game: Transcript) -> tuple[str, str]:
    left = {x.player: x.letters for x in game.events if x.kind is EventKind.LEFTOVER}
    return left.get(0, ""), left.get(1, "")
