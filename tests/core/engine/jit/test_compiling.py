import os
import platform
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from stavrolexo.core.engine.jit.code_cache import BASELINE_PROCESSOR

COMPILE_ONE_ENTRY = """
import sys
from pathlib import Path
import numpy as np
from stavrolexo.core.engine import ready_made
ready_made.READY_MADE = Path(sys.argv[2])
from stavrolexo.core.engine.movegen import grades
from stavrolexo.core.engine.jit.compiling import keep_machine_code_in
keep_machine_code_in(Path(sys.argv[1]))
table = grades.build_grades({3: np.array([[1, 2, 0]], np.uint8)})
assert sorted(table & 15) == [0, 0, 0, 3]
print("loaded" if grades._enter_grades.stats.cache_hits else "compiled")
"""


def start_with_cache(folder, ready_made="nowhere", **variables):
    environment = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"}
    command = [sys.executable, "-c", COMPILE_ONE_ENTRY, folder, ready_made]
    return subprocess.check_output(command, env=environment | variables, text=True).strip()


def zero_a_block(data):
    return data[:4096] + bytes(4096) + data[8192:]


def test_machine_code_is_kept_in_the_given_folder_and_made_again_when_damaged(tmp_path):
    assert start_with_cache(tmp_path) == "compiled"
    (path,) = tmp_path.rglob("*.nbc")
    for damage in (lambda data: data[:40], zero_a_block):
        assert damage(path.read_bytes()) != path.read_bytes()
        path.write_bytes(damage(path.read_bytes()))
        assert start_with_cache(tmp_path) == "compiled"
    assert start_with_cache(tmp_path) == "loaded"


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="the baseline is x86's")
def test_code_made_for_the_baseline_processor_is_used_wherever_it_is_moved(tmp_path):
    baseline = {"NUMBA_CPU_NAME": BASELINE_PROCESSOR, "NUMBA_CPU_FEATURES": ""}
    assert start_with_cache(tmp_path / "factory", **baseline) == "compiled"
    (tmp_path / "factory").rename(tmp_path / "download")
    assert start_with_cache(tmp_path / "player", tmp_path / "download") == "loaded"
    assert not [path for path in (tmp_path / "player").rglob("*") if path.is_file()]


def test_of_two_processes_that_need_the_same_code_only_one_compiles_it(tmp_path):
    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(start_with_cache, [tmp_path] * 2)) == ["compiled", "loaded"]
