"""The screens of the game. Each is a `Scene` on the stack of the `App`."""
