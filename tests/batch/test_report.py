"""report.html, in a browser."""

import contextlib
from pathlib import Path

import numpy as np

from batch.browser import Browser
from batch.cohort import FLOW, table
from cli.files import save
from waiting import wait_for

ODD_NAME = "<img src=x onerror=document.title='run'> & #1?"
RADII = {"s1": 11.1, "s2": 10.9, "s10": 11.3, "s11": 10.7, "s20": 11, ODD_NAME: 11.2, "tiny": 4}


def test_the_report_puts_trouble_first_and_sorts_on_a_click(batch, folder):
    pictured = "picture = snapshot scan mask\nwrite picture path=$out/look.png\n"
    Path("test.flow").write_text(FLOW + pictured + "# </pre><script>document.title='run'</script>")
    distance = np.linalg.norm(np.indices((32, 32, 32)) - 15.3, axis=0)
    counts = {}
    for name, radius in (RADII | {"empty": -1}).items():
        save(f"{name}.nii", np.where(distance < radius, 150, 20).astype(np.float32))
        counts[name] = (distance < radius).sum()
    Path("torn.nii").write_text("no image")
    batch("--inputs", *(f"{name}.nii" for name in [*counts, "torn"]), status=1)
    outliers = {row["case"]: row["outliers"] for row in table("out/summary.csv") if row["outliers"]}
    assert outliers.keys() == {"tiny", "empty"}
    assert outliers["empty"] == "volume: empty mask, 0 ml"
    assert "volume_ml low" in outliers["tiny"]

    Path("out").rename("moved")
    with contextlib.closing(Browser(folder / "profile")) as browser:

        def names(selector="tbody tr:not([hidden])"):
            rows = f"[...document.querySelectorAll('{selector}')]"
            return browser.evaluate(f"{rows}.map(row => row.cells[0].textContent)")

        def sort_by(heading):
            buttons = "[...document.querySelectorAll('th button')]"
            browser.click(f"{buttons}.find(button => button.textContent == '{heading}')")

        browser.open(folder / "moved/report.html")
        assert names() == ["torn", "tiny", "empty", *list(RADII)[:-1]]
        assert names("tr:has(td.outlier)") == ["tiny", "empty"]
        assert "torn.nii" in browser.evaluate("document.querySelector('.cause').textContent")
        wait_for(lambda: browser.evaluate("[...document.images].every(image => image.complete)"))
        widths = browser.evaluate("[...document.images].map(image => image.naturalWidth)")
        assert len(widths) == len(counts)
        assert all(widths)
        assert browser.evaluate("document.title") == "test.flow: 8 of 9 done"

        by_count = sorted(RADII, key=counts.get)
        sort_by("count")
        assert names() == ["empty", *by_count, "torn"]
        browser.screenshot(folder / "report.png")
        sort_by("count")
        assert names() == [*reversed(by_count), "empty", "torn"]
        sort_by("Case")
        assert names()[2:7] == ["s1", "s2", "s10", "s11", "s20"]

        browser.click("document.querySelector('#filter')")
        browser.type("FAILED")
        assert names() == ["torn"]
