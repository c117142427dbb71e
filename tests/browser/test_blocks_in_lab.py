"""Blocks in JupyterLab. The Binder tests play the same notebook in Jupyter Notebook."""

import pytest

from tests.browser.blocks import CELLS, TALL, play_blocks


@pytest.mark.journey
def test_blocks_answer_to_the_keyboard_and_link_to_other_widgets(open_lesson, server):
    path = server.add_notebook("blocks.ipynb", *CELLS)
    play_blocks(open_lesson(path, "notebook", viewport=TALL))
