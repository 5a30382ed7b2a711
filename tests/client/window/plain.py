"""What a player on the main path must never have to read."""

import re

from tests.client.window.driver import VIEWS

_PROTOCOL = re.compile(
    r"\b(host|guest|relay|ports?\b|verif|seat|keys?\b|address|protocol|peer|firewall|router|tcp"
    r"|οικοδεσπότ|αναμεταδότ|θύρα|κλειδ|διεύθυνσ|διευθύνσ|επαληθ|ρούτερ|πρωτόκολλ)"
    r"|\d+\.\d+\.\d+\.\d+|stavrolexo:\w",
    re.IGNORECASE,
)


def protocol_in(text):
    return [found[0] for found in _PROTOCOL.finditer(text)]


def faults_in_views(window, may_be_cut=(), views=VIEWS):
    """The layout's faults at each size of window and of text. It ends as it began."""
    app, faults = window.app, []
    start = app.window.size, app.settings.text_size
    for size, text_size in (*views, start):
        app.change_settings(text_size=text_size)
        window.resize(size)
        faults += [(size, text_size, fault) for fault in window.layout_faults(may_be_cut)]
    return faults
