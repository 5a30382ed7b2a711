"""The screens that lead to a game with a friend: hosting and joining."""
