"""The Friends page, and the notices from friends that float above every screen."""
