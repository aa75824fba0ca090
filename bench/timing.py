"""The CPU time of another program, for the scripts of this folder."""

import resource
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any


def timed_run(command: Sequence[str | Path], **how: Any) -> tuple[subprocess.CompletedProcess[bytes], float]:
    """Returns what subprocess.run does, and the CPU seconds. No other child may end while it runs."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, **how)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return done, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
