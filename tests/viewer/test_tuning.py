"""Tuning, saving and reloading a pipeline in the real window."""

from pathlib import Path

import nibabel
import numpy as np
from PIL import Image

from viewer.desktop import close, drop
from viewer.phantoms import RED, ball, has_colour, is_reddish, ramp, save
from viewer.screen import ACCENT, ERROR_CARD, PER_MM, wait_for

# With its panels, this window has 400 x 400 of views.
WIDE, VIEWS = (1012, 430), np.s_[:400, 281:681]
SAVE, WRITE = (770, 374), (920, 374)

FLOW = """\ufeff# Keep the bright side\r
param level = 128   # of 248\r
scan = read path=scan.nii\r
mask = threshold scan lower={}\t# tuned\r
write mask path=mask.nii\r
view scan mask layout=axial window=0,255 opacity=1 annotate=false position=0,0,0\r
"""


def open_pipeline(open_window, text):
    save("scan.nii", ramp(0))
    Path("test.flow").write_bytes(text.encode())
    return open_window("test.flow --profile", WIDE)


def until_columns(window, count):
    """Waits until the mask covers so many of the 32 columns of voxels."""
    window.until(
        lambda pixels: abs(has_colour(pixels[VIEWS][200], RED).sum() - count * PER_MM) < 2,
        f"{count} columns",
    )


def find_slider(window):
    """The left end of the first track in the pipeline's panel."""
    blue = window.until(lambda p: list(np.argwhere(has_colour(p[:340, 800:], ACCENT))), "a slider")
    y, x = np.min(blue, axis=0)
    return 800 + x, y + 1


def test_a_slider_reruns_the_pipeline_and_saving_keeps_the_rest_of_the_file(open_window):
    window = open_pipeline(open_window, FLOW.format(128))
    until_columns(window, 16)
    left, y = find_slider(window)
    window.drag((left + 50, y), (left - 40, y))
    until_columns(window, 32)
    window.until_title("test.flow * - voxflow")
    assert not Path("mask.nii").exists()

    window.click((970, y))
    window.screen.do("type 200")
    window.press("Return")
    until_columns(window, 7)
    window.press("ctrl+s")
    window.until_title("test.flow - voxflow")
    assert Path("test.flow").read_bytes() == FLOW.format(200).encode()

    window.click(WRITE)
    wait_for(Path("mask.nii").exists, "the output")
    np.testing.assert_array_equal(nibabel.load("mask.nii").get_fdata(), ramp(0) >= 200)
    assert "copied" in window.quit()


def test_a_key_that_is_a_param_is_saved_as_that_param(open_window):
    window = open_pipeline(open_window, FLOW.format("$level"))
    until_columns(window, 16)
    left, y = find_slider(window)
    window.drag((left + 50, y), (1000, y))
    until_columns(window, 1)
    window.click(SAVE)
    saved = FLOW.format("$level").replace("128", "248").encode()
    wait_for(lambda: Path("test.flow").read_bytes() == saved, "the saved file")


def test_an_edit_reloads_and_a_broken_one_keeps_the_picture(open_window):
    window = open_pipeline(open_window, FLOW.format(128))
    until_columns(window, 16)
    Path("test.flow").write_bytes(FLOW.format(64).encode())
    until_columns(window, 24)

    def has_error(pixels):
        return has_colour(pixels[VIEWS][16, 200], ERROR_CARD)

    Path("test.flow").write_bytes(FLOW.format("64 uper=9").encode())
    window.until(has_error, "the error")
    until_columns(window, 24)

    Path("draft").write_bytes(FLOW.format(192).encode())
    Path("draft").replace("test.flow")
    until_columns(window, 8)
    window.until(lambda pixels: not has_error(pixels), "the error to go")


def test_a_pipeline_that_uses_another_is_tuned_saved_and_reloaded(open_window):
    inner = (
        "param input\nparam cut_off\na = read path=$input\nb = threshold a {}=$cut_off\noutput b"
    )
    Path("steps").mkdir()
    Path("steps/bright.flow").write_text(inner.format("lower"))
    outer = FLOW.replace("threshold scan lower", "steps/bright.flow scan cut_off")
    window = open_pipeline(open_window, outer.format(128))
    until_columns(window, 16)
    _, y = find_slider(window)
    window.click((970, y))
    window.screen.do("type 200")
    window.press("Return")
    until_columns(window, 7)
    window.press("ctrl+s")
    wait_for(lambda: Path("test.flow").read_bytes() == outer.format(200).encode(), "the saved file")

    Path("steps/bright.flow").write_text(inner.format("upper"))
    until_columns(window, 26)


def test_any_node_can_be_shown(open_window):
    text = FLOW.format(128).replace("view scan mask", "view scan")
    window = open_pipeline(open_window, text)
    window.until_grey((481, 200), 124)
    window.click((710, 86))  # the eye of the second node
    window.until(lambda pixels: is_reddish(pixels[VIEWS][200, 205:380]).all(), "the mask")
    window.click((710, 86))
    window.until(lambda pixels: not is_reddish(pixels[VIEWS]).any(), "the mask to go")


def test_a_click_places_a_seed(open_window):
    save("balls.nii", 200 * (ball(32, (-8, 0, 0), 5) + ball(32, (8, 0, 0), 5)))
    text = FLOW.replace("threshold scan lower={}", "region-grow scan lower=100 seeds=-8,0,0")
    window = open_pipeline(open_window, text.replace("scan.nii", "balls.nii"))
    left, right = 200 - 92, 200 + 92

    def until_grown(*expected):
        window.until(
            lambda pixels: tuple(has_colour(pixels[VIEWS][200, [left, right]], RED)) == expected,
            "the region",
        )

    until_grown(True, False)
    window.press("s")
    window.click((281 + right, 200))
    until_grown(False, True)
    window.screen.do("mousemove", 281 + left, 200, "keydown shift click 1 keyup shift")
    until_grown(True, True)


def test_a_seed_in_voxels_counts_those_of_its_node(open_window):
    save("balls.nii", 200 * (ball(32, (-8, 0, 0), 5) + ball(32, (8, 0, 0), 5)))
    nodes = "fine = resample scan spacing=0.5\n"
    nodes += "mask = region-grow fine lower=100 units=vox seeds=16,32,32"
    text = FLOW.replace("mask = threshold scan lower={}", nodes)
    window = open_pipeline(open_window, text.replace("scan.nii", "balls.nii"))
    window.until(lambda pixels: has_colour(pixels[VIEWS][200, 108], RED), "the left ball")
    window.press("s")
    window.click((281 + 292, 200))
    window.until(lambda pixels: has_colour(pixels[VIEWS][200, 292], RED), "the right ball")


def test_a_seed_is_placed_in_a_coronal_slice(open_window):
    save("balls.nii", 200 * (ball(32, (-8, 0, 0), 5) + ball(32, (8, 0, 0), 5)))
    lines = [
        "scan = read path=balls.nii",
        "cut = slice scan axis=y index=16",
        "mask = region-grow cut lower=100 seeds=-8,0.5,0",
        "view cut mask opacity=1 annotate=false",
    ]
    window = open_pipeline(open_window, "\n".join(lines))
    window.until(lambda pixels: has_colour(pixels[VIEWS][200, 108], RED), "the left ball")
    window.press("s")
    window.click((281 + 292, 200))
    window.until(lambda pixels: has_colour(pixels[VIEWS][200, 292], RED), "the right ball")


def test_a_dropped_scan_is_never_shown_under_the_mask_of_another(open_window, folder):
    """In the second scan nothing is bright, so its mask fails while it runs."""
    lines = [
        "param input = scan.nii",
        "scan = read path=$input",
        "bright = threshold scan lower=128",
        "found = stats scan bright",
        "mask = threshold scan lower=@found.min",
        FLOW.splitlines()[-1],
    ]
    window = open_pipeline(open_window, "\n".join(lines))
    until_columns(window, 16)
    drop(window, save(folder / "small.nii", np.full((8, 8, 8), 77, np.uint8)))
    window.until(lambda pixels: has_colour(pixels[VIEWS][16, 200], ERROR_CARD), "the error")
    window.until_grey((600, 300), 77)


def test_a_key_that_is_no_intensity_does_not_slide_over_the_voxels_values(open_window):
    window = open_pipeline(open_window, "a = read path=scan.nii\nb = rescale a max=3\nview b")
    left, y = find_slider(window)
    window.drag((left + 20, y), (1000, y))
    window.press("ctrl+q")
    assert "not saved: b max=6\n" in window.quit()


def tuned_to_the_top(open_window):
    window = open_pipeline(open_window, FLOW.format(128))
    until_columns(window, 16)
    left, y = find_slider(window)
    window.drag((left + 50, y), (1000, y))
    return window


def until_asked(window, is_asked=True):
    window.until(
        lambda pixels: has_colour(pixels[3, 500], (74, 58, 20)) == is_asked, "the question"
    )


def test_closing_asks_about_tuned_values_and_saves_them(open_window):
    window = tuned_to_the_top(open_window)
    close(window)
    until_asked(window)
    window.press("Escape")
    until_asked(window, False)
    close(window)
    until_asked(window)
    window.click((790, 23))
    assert "not saved" not in window.until_ended()
    assert Path("test.flow").read_bytes() == FLOW.format(248).encode()


def test_discarded_values_are_printed_and_a_refused_drop_loses_none(open_window, folder):
    window = tuned_to_the_top(open_window)
    until_columns(window, 1)
    drop(window, folder / "absent.flow")
    window.until(lambda pixels: has_colour(pixels[VIEWS][16, 200], ERROR_CARD), "the error")
    window.press("ctrl+q")
    until_asked(window)
    assert "not saved: mask lower=248" in window.quit()
    assert Path("test.flow").read_bytes() == FLOW.format(128).encode()


def test_a_slip_in_the_editor_loses_no_tuned_value(open_window):
    window = tuned_to_the_top(open_window)
    until_columns(window, 1)
    Path("test.flow").write_bytes(FLOW.format(128).replace("mask =", "mas =").encode())
    window.until(lambda pixels: has_colour(pixels[VIEWS][16, 200], ERROR_CARD), "the error")
    Path("test.flow").write_bytes(FLOW.format(128).encode())
    window.until(
        lambda pixels: not has_colour(pixels[VIEWS][16, 200], ERROR_CARD), "the mended file"
    )
    window.press("ctrl+q")
    assert "not saved: mask lower=248" in window.quit()


def test_outputs_are_written_though_the_window_closes_at_once(open_window):
    window = open_pipeline(open_window, FLOW.format(128))
    until_columns(window, 16)
    window.screen.do("mousemove", *WRITE, "click 1 key ctrl+q")
    window.until_ended()
    np.testing.assert_array_equal(nibabel.load("mask.nii").get_fdata(), ramp(0) >= 128)


def test_a_ready_pipeline_is_saved_as_a_copy_and_its_sliders_suit_a_slide(open_window, voxflow):
    ready = voxflow("pipelines", "slide_tissue").stdout
    stained = np.pad(
        np.full((40, 40, 3), 120, np.uint8), [(12, 12)] * 2 + [(0, 0)], constant_values=250
    )
    Image.fromarray(stained).save("slide.png")
    assert voxflow("apply", "slide.png", "spacing=0.01", "-o", "slide.nrrd").returncode == 0
    Path("slide_tissue.flow").write_text("mine", "ascii")
    window = open_window("slide_tissue input=slide.nrrd", WIDE)
    find_slider(window)
    window.drag((850, 174), (1000, 174))  # the radius of `close`
    window.until_title("slide_tissue.flow * - voxflow")
    window.press("ctrl+s")
    window.until_title("slide_tissue-2.flow - voxflow")
    assert voxflow("pipelines", "slide_tissue").stdout == ready
    assert Path("slide_tissue.flow").read_text("ascii") == "mine"
    saved = Path("slide_tissue-2.flow").read_text("utf-8")
    gap = saved.split("param gap = ")[1].split()[0]
    assert 0.02 < float(gap) < 0.64 and saved == ready.replace("gap = 0.02", f"gap = {gap}")


def test_an_fpl_file_is_tuned_but_never_written(open_window):
    save("scan.nii", ramp(0))
    text = """PipelineName "Bright"
ProcessObject scan ImageFileImporter
Attribute filename @@file@@
ProcessObject mask BinaryThresholding
Attribute lower-threshold 128
Input 0 scan 0
Renderer below ImageRenderer
Input 0 scan 0
Renderer above SegmentationRenderer
Input 0 mask 0
"""
    Path("test.fpl").write_text(text, "ascii")
    window = open_window("test.fpl --file scan.nii", WIDE)

    def until_mask_at(x):
        window.until(lambda pixels: is_reddish(pixels[VIEWS][40, x]), "the mask")

    until_mask_at(160)
    left, y = find_slider(window)
    window.drag((left + 50, y), (left - 40, y))
    until_mask_at(40)
    window.press("ctrl+s")
    assert "not saved: mask lower=" in window.quit()
    assert Path("test.fpl").read_text("ascii") == text
