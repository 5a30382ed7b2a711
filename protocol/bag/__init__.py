"""The locked bag: commutative encryption on Curve25519, with a proof for every shuffle pass."""
