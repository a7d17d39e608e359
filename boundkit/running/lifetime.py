"""End a process with the one that started it, even if that one is killed outright."""

import os
import shutil
import threading
import time

POLL_SECONDS = 0.05


def end_with(parent: int, scratch: str) -> None:
    """Watch the process `parent`. If it goes, remove its `scratch` folder and exit."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(POLL_SECONDS)
        shutil.rmtree(scratch, ignore_errors=True)
        os._exit(2)

    threading.Thread(target=watch, daemon=True).start()
