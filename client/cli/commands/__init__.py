"""One module for each command, with `add_arguments(parser, texts)` and `run(args, texts)`."""
