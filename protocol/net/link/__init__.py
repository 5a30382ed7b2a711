"""One encrypted TCP connection: dialling it, accepting it and keeping it alive."""
