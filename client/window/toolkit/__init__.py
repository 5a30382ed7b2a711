"""The window, scenes, widgets and drawing."""
