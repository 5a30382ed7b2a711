"""Skipping a test whose outside requirement is absent, except where all must be present."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"


def need(condition, why):
    if not condition:
        if os.environ.get("STAVROLEXO_SKIP_NOTHING"):
            pytest.fail(f"this run may skip nothing, but: {why}")
        pytest.skip(why, allow_module_level=True)
