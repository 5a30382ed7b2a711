"""The few widgets that all scenes share."""

from stavrolexo.client.window.toolkit.widgets.base import (
    Card,
    Drawing,
    Label,
    Paragraph,
    ProgressBar,
    Widget,
)
from stavrolexo.client.window.toolkit.widgets.controls import Button, Choice, Slider, Toggle
from stavrolexo.client.window.toolkit.widgets.field import TextField
from stavrolexo.client.window.toolkit.widgets.pane import ScrollPane
from stavrolexo.client.window.toolkit.widgets.scrolling import ListView, TextView

__all__ = [
    "Button",
    "Card",
    "Choice",
    "Drawing",
    "Label",
    "ListView",
    "Paragraph",
    "ProgressBar",
    "ScrollPane",
    "Slider",
    "TextField",
    "TextView",
    "Toggle",
    "Widget",
]
