"""A lesson as the browser prints it."""

import io

from pypdf import PdfReader

from dos_edu.cli import main


def test_every_page_has_its_pupils_name_and_the_key_has_pages_of_its_own(new_page, tmp_path):
    (names := tmp_path / "names.txt").write_text("Annabel\nBorghild\n")
    out = tmp_path / "out.html"
    assert main(["worksheet", "--lesson=06", f"--names={names}", f"-o{out}"]) == 0
    page = new_page()
    page.set_content(out.read_text("utf-8"))
    too_wide = "all => all.filter((one) => one.scrollWidth > one.clientWidth + 1).length"
    assert page.eval_on_selector_all(".lesson, .task", too_wide) == 0
    for size in ("A4", "Letter"):
        texts = [p.extract_text() for p in PdfReader(io.BytesIO(page.pdf(format=size))).pages]
        owners = [[who for who in ("Answer key", "Annabel", "Borghild") if who in t] for t in texts]
        handed_out = [who for who in owners if "Answer key" not in who]
        each = len(handed_out) // 2
        assert 1 < each < len(owners) / 2
        assert owners[: 2 * each] == [["Annabel"]] * each + [["Borghild"]] * each, size
