"""Blocks in JupyterLab. The Binder tests play the same notebook in Jupyter Notebook."""

from tests.browser.blocks import CELLS, TALL, play_blocks


def test_blocks_answer_to_the_keyboard_and_link_to_other_widgets(open_lesson, server):
    path = server.add_notebook("blocks.ipynb", *CELLS)
    play_blocks(open_lesson(path, "notebook", viewport=TALL))
