"""Each Python that a test starts runs this, and so logs the kit's exceptions to the test's file."""

import logging
import os
from pathlib import Path

VARIABLE = "DOS_EDU_TEST_LOG"


def start():
    handler = logging.FileHandler(os.environ[VARIABLE], encoding="utf-8", delay=True)
    handler.addFilter(lambda record: record.exc_info)
    logging.getLogger("dos_edu").addHandler(handler)


def take():
    with Path(os.environ[VARIABLE]).open("r+", encoding="utf-8") as log:
        text = log.read()
        log.truncate(0)
    return text


if __name__ == "sitecustomize" and VARIABLE in os.environ:
    start()
