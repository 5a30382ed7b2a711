"""Giving back the memory that building tables and compiling leave behind."""

import ctypes
import gc
import sys


def release_memory() -> None:
    gc.collect()
    # Only the GNU C library holds on to so much of what is freed, and only it has this call.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
