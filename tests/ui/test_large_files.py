"""The largest file that the kit takes must fit in one message of each host."""

import re

from tornado.websocket import _default_max_message_size as JUPYTER_MESSAGE

from dos_edu.learner.progress import MAX_BYTES
from dos_edu.school.board.class_results_tab import MAX_JUPYTER_ZIP
from dos_edu.school.live.sockets import MAX_BOARD_MESSAGE
from dos_edu.school.results.zips import MAX_ZIP
from dos_edu.ui.desk import bundle


def test_the_largest_file_fits_after_a_batch_of_small_ones():
    batch = int(re.search(r"BATCH_BYTES = (\w+)", bundle("*.js"))[1])
    for limit, largest in [(JUPYTER_MESSAGE, MAX_JUPYTER_ZIP), (MAX_BOARD_MESSAGE, MAX_ZIP)]:
        assert (batch + max(largest, MAX_BYTES)) * 4 / 3 < 0.95 * limit  # In base64.
