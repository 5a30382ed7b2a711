"""Drawing: nothing here needs a window, so it also paints pictures for export."""
