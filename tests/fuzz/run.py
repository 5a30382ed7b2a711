"""Runs every fuzz target under atheris, which must be installed first (`pip install atheris`).

python -m tests.fuzz.run SECONDS_EACH [TARGET...]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["stavrolexo"]):
    from stavrolexo.core.resources import asset_bytes
    from tests.fuzz import files, log, net

GCG = b"#player1 a A\n#player2 b B\n"
GCG += b">a: ACT 8G CAT +10 10\n#note hm\n>b: EQS -Q +0 0\n>a: (ES) +4 14\n"
CGP = b"15/15/15/15/15/15/15/6CaT6/15/15/15/15/15/15/15 AEIRST?/ 0/10 0 lex X;"


def targets():
    samples = {
        **net.TARGETS,
        log.read_entry: log.sample_entries(),
        log.read_record: [log.sample_game().players[0].record],
        log.judge_signed_act: log.signed_act_samples(),
        files.gcg: [GCG],
        files.cgp: [CGP],
        files.tile_set: [asset_bytes("tiles/el-blanks.toml")],
    }
    return {target.__name__: (target, inputs) for target, inputs in samples.items()}


def fuzz(name, seconds):
    """Never returns: libFuzzer ends the process, and leaves any failing input in its folder."""
    target, inputs = targets()[name]
    os.chdir(tempfile.mkdtemp(prefix=f"fuzz-{name}-"))
    for number, data in enumerate(inputs):
        Path(str(number)).write_bytes(data)
    print(name, "in", Path.cwd(), flush=True)
    limits = [f"-max_total_time={seconds}", "-timeout=10", "-rss_limit_mb=1024", "-verbosity=0"]
    atheris.Setup([name, ".", "-seed=1", "-print_final_stats=1", *limits], target)
    atheris.Fuzz()


def main(seconds, *names):
    if len(names) == 1:
        fuzz(names[0], seconds)
    command = [sys.executable, "-m", __spec__.name, seconds]
    failed = [name for name in names or targets() if subprocess.call([*command, name])]
    sys.exit(f"failed: {failed}" if failed else 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
