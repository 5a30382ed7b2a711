"""Smooth-edged shapes in pixels. pygame's own are jagged, so these are drawn big and shrunk."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, product

import pygame
from pygame import Rect, Surface, Vector2

from stavrolexo.client.window.toolkit.geometry import Point
from stavrolexo.client.window.toolkit.paint.theme import Colour, faded

OVERSAMPLING = 4


def clear_surface(size: tuple[int, int], colour: Colour) -> Surface:
    """Transparent, but tinted, so that shrinking leaves no dark fringe round `colour`."""
    surface = Surface(size, pygame.SRCALPHA)
    surface.fill(faded(colour, 0))
    return surface


def fill(surface: Surface, rect: Rect, colour: Colour) -> None:
    # SDL moves a fill that starts off the surface, instead of cropping it.
    rect = rect.clip(surface.get_clip())
    if rect.w <= 0 or rect.h <= 0:
        return
    if len(colour) == 3:
        surface.fill(colour, rect)
    else:
        film = Surface(rect.size, pygame.SRCALPHA)
        film.fill(colour)
        surface.blit(film, rect)


@lru_cache(maxsize=256)
def _corners(radius: int, colour: Colour, stroke: int) -> dict[tuple[int, int], Surface]:
    """A disc's quarters, by whether each is on the right and whether it is low."""
    big = radius * OVERSAMPLING
    surface = clear_surface((big, big), colour)
    pygame.draw.circle(surface, colour, (big, big), big, stroke * OVERSAMPLING)
    corner = pygame.transform.smoothscale(surface, (radius, radius))
    places = product((False, True), (False, True))
    return {(right, low): pygame.transform.flip(corner, right, low) for right, low in places}


def rounded(surface: Surface, rect: Rect, colour: Colour, radius: int, stroke: int = 0) -> None:
    """A rounded rectangle, or with `stroke` its outline: a disc's quarters and the bars between."""
    x, y, w, h = rect
    r = max(0, min(max(radius, stroke), w // 2, h // 2))
    if r:
        for (right, low), corner in _corners(r, colour, stroke).items():
            surface.blit(corner, (x + right * (w - r), y + low * (h - r)))
    edge = stroke or r
    bars = [Rect(x + r, y, w - 2 * r, edge), Rect(x + r, y + h - edge, w - 2 * r, edge)]
    if stroke:
        bars += [Rect(x, y + r, edge, h - 2 * r), Rect(x + w - edge, y + r, edge, h - 2 * r)]
    else:
        bars.append(Rect(x, y + r, w, h - 2 * r))
    for bar in bars:
        fill(surface, bar, colour)


@lru_cache(maxsize=48)
def plate(size: tuple[int, int], colour: Colour, edge: Colour, radius: int, stroke: int) -> Surface:
    """A filled and outlined box. For a small one, copying this is quicker than drawing it."""
    surface = clear_surface(size, edge)
    rounded(surface, surface.get_rect(), colour, radius)
    rounded(surface, surface.get_rect(), edge, radius, stroke)
    return surface


def trace(
    size: tuple[int, int], paths: Sequence[Sequence[Point]], colour: Colour, stroke: float
) -> Surface:
    """Lines with round ends through each path's points; with no `stroke`, filled polygons."""
    factor = OVERSAMPLING if max(size) < 300 else 2
    surface = clear_surface((size[0] * factor, size[1] * factor), colour)
    radius = stroke * factor / 2
    for path in paths:
        points = [Vector2(point) * factor for point in path]
        if not stroke:
            pygame.draw.polygon(surface, colour, points)
            continue
        for point in points:
            pygame.draw.circle(surface, colour, point, radius)
        for start, end in pairwise(points):
            if start != end:
                side = (end - start).normalize().rotate(90) * (radius - 0.5)
                corners = (start + side, end + side, end - side, start - side)
                pygame.draw.polygon(surface, colour, corners)
    return pygame.transform.smoothscale(surface, size)
