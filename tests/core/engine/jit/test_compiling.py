import os
import subprocess
import sys

COMPILE_ONE_ENTRY = """
import sys
from pathlib import Path
import numpy as np
from stavrolexo.core.engine.movegen import grades
from stavrolexo.core.engine.jit.compiling import keep_machine_code_in
keep_machine_code_in(Path(sys.argv[1]))
table = grades.build_grades({3: np.array([[1, 2, 0]], np.uint8)})
assert sorted(table & 15) == [0, 0, 0, 3]
print("loaded" if grades._enter_grades.stats.cache_hits else "compiled")
"""


def start_with_cache(folder):
    environment = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"}
    command = [sys.executable, "-c", COMPILE_ONE_ENTRY, folder]
    return subprocess.check_output(command, env=environment, text=True).strip()


def test_machine_code_is_kept_in_the_given_folder_and_made_again_when_damaged(tmp_path):
    assert start_with_cache(tmp_path) == "compiled"
    files = list(tmp_path.rglob("*.nb?"))
    assert files
    for path in files:
        path.write_bytes(path.read_bytes()[:40])
    assert start_with_cache(tmp_path) == "compiled"
    assert start_with_cache(tmp_path) == "loaded"
