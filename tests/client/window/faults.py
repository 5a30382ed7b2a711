"""What is wrong with the layout of the frame that was last drawn."""

from itertools import combinations

from stavrolexo.client.window.toolkit.widgets import Card

SHARE_MIN = 0.85  # Large text that is shrunk further than this to fit is no longer large.


def faults_in_frame(app, may_be_cut=()):
    """Texts with a part from `may_be_cut` in them, such as a long name, may be cut or shrunk."""
    lines = [line for line in app.canvas.written if line.rect]
    strict = [line for line in lines if not any(part in line.text for part in may_be_cut)]
    faults = [f"cut: {line.text}" for line in strict if line.is_cut]
    if app.settings.text_size > 100:
        small = [line for line in strict if line.size_share < SHARE_MIN and not line.is_cut]
        faults += [f"shrunk: {line.text}" for line in small]
    widgets = app.scene.widgets
    controls = [
        (name_of(each), seen(each, zone))
        for each in widgets
        if each.takes_input
        for zone in each.zones
    ]
    for things in (controls, [(line.text, line.rect) for line in lines]):
        faults += [
            f"overlap: {one} and {other}"
            for (one, rect), (other, other_rect) in combinations(things, 2)
            if touch(rect, other_rect)
        ]
    return faults + out_of_place(widgets, lines, app.canvas.area)


def out_of_place(widgets, lines, screen):
    """Nothing leaves the screen or the sides of its pane, or lies across the edge of a card."""
    things = [(name_of(each), seen(each, each.rect)) for each in widgets]
    things = [(name, rect) for name, rect in things if rect]
    things += [(line.text, line.rect) for line in lines]
    faults = [f"outside: {name}" for name, rect in things if not holds(screen, rect)]
    faults += [
        f"outside its pane: {name_of(each)}"
        for each in widgets
        if each.clip
        and not each.clip.left - 4 <= each.rect.left <= each.rect.right <= each.clip.right + 4
    ]
    faults += [
        f"no room: {name_of(each)}"
        for each in widgets
        if min(each.rect.size) < 0 or (each.takes_input and min(each.rect.size) < 12)
    ]
    for card in (seen(each, each.rect) for each in widgets if isinstance(each, Card)):
        faults += [
            f"outside its panel: {name}"
            for name, rect in things
            if touch(card, rect) and not holds(card, rect) and not holds(rect, card)
        ]
    return faults


def name_of(widget):
    return widget.name or type(widget).__name__


def seen(widget, rect):
    return rect.clip(widget.clip) if widget.clip else rect


def touch(one, other):
    return min(*one.size, *other.size) > 1 and one.inflate(-1, -1).colliderect(
        other.inflate(-1, -1)
    )


def holds(outer, inner):
    return outer.inflate(2, 2).contains(inner)
