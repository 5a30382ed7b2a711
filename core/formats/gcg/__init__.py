"""GCG, the game format of Quackle, Macondo and Woogles. docs/formats.md describes it."""
