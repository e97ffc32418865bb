"""A worker's threads may all be the first to need a library that is loaded late."""

import subprocess
import sys

_TOGETHER = """
import sys, time
from concurrent.futures import ThreadPoolExecutor
from waves.language.transcription.systems import transcribe

def spell(number):
    time.sleep(number * 0.002)
    return transcribe(chr(0x4E00 + number), "palladius")

sys.setswitchinterval(1e-4)
with ThreadPoolExecutor(60) as pool:
    print(list(pool.map(spell, range(60)))[0] == spell(0))
"""


def test_threads_that_load_the_pinyin_tables_together_all_get_them():
    for _ in range(4):
        result = subprocess.run([sys.executable, "-c", _TOGETHER], capture_output=True, text=True)
        assert (result.stdout, result.stderr) == ("True\n", "")
