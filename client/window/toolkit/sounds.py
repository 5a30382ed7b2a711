"""The game's sounds, each made from a few struck notes when it is first needed."""

import math
from array import array
from typing import NamedTuple

import pygame

from stavrolexo.client.window.toolkit.stderr import silence_stderr

RATE = 22_050


class Note(NamedTuple):
    start: float  # In seconds, like `length`.
    hertz: float
    length: float
    loudness: float = 0.3


def _run(step: float, length: float, *pitches: float) -> tuple[Note, ...]:
    return tuple(Note(step * index, hertz, length, 0.22) for index, hertz in enumerate(pitches))


TUNES = {
    "tile": (Note(0, 620, 0.05), Note(0, 1480, 0.025, 0.15)),
    "shuffle": _run(0.035, 0.04, 560, 700, 520, 660, 600),
    "move": _run(0.07, 0.22, 392, 523),
    "turn": _run(0.11, 0.45, 659, 880),
    "refused": _run(0.11, 0.2, 233, 196),
    "tick": (Note(0, 988, 0.07, 0.18),),
    "chat": _run(0.06, 0.14, 1047, 1319),
    "bonus": _run(0.08, 0.5, 523, 659, 784, 1047, 1319),
    "won": _run(0.14, 0.7, 392, 523, 659, 784, 1047),
    "over": _run(0.2, 0.7, 523, 440, 349),
}


def synthesise(notes: tuple[Note, ...]) -> bytes:
    """Signed 16-bit samples of something like a marimba."""
    samples = [0.0] * (int(RATE * max(note.start + note.length for note in notes)) + 1)
    for note in notes:
        first, count = int(note.start * RATE), int(note.length * RATE)
        for index in range(count):
            phase, age = math.tau * note.hertz * index / RATE, index / count
            envelope = min(1, index / 40) * (1 - age) ** 3
            tone = math.sin(phase) + 0.25 * math.sin(4 * phase) * (1 - age) ** 6
            samples[first + index] += note.loudness * envelope * tone
    return array("h", (int(32767 * math.tanh(sample)) for sample in samples)).tobytes()


class Speaker:
    """Silent on a computer with no working sound."""

    def __init__(self) -> None:
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._is_broken = False

    def play(self, name: str, volume: float) -> None:
        if self._is_broken:
            return
        try:
            if not pygame.mixer.get_init():
                with silence_stderr():
                    pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
            if name not in self._sounds:
                self._sounds[name] = pygame.mixer.Sound(buffer=synthesise(TUNES[name]))
            self._sounds[name].set_volume(volume)
            self._sounds[name].play()
        except (pygame.error, NotImplementedError):
            self._is_broken = True
