"""The real window under Xvfb, worked with xdotool and judged by its pixels."""

import math
import socket
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from viewer.desktop import drop, set_dots_per_inch
from viewer.phantoms import (
    GREEN,
    ball,
    centroid,
    has_colour,
    is_reddish,
    ramp,
    save,
    save_dicom,
    save_pyramid,
)
from viewer.screen import ERROR_CARD, PER_MM, wait_for

# A window of 400 x 430 is too narrow for panels: 400 x 400 of views lie over the status bar.
AXIAL, VOLUME = (70, 70), (300, 300)
ONE_VIEW = "layout=axial window=0,255 annotate=false"


def test_the_wheel_and_the_keys_step_through_slices(open_window):
    save("scan.nii", ramp(2))
    window = open_window("scan.nii window=0,255")
    window.until_grey(AXIAL, 8 * 16)
    window.click(AXIAL, button=4, times=3)
    window.until_grey(AXIAL, 8 * 19)
    window.press("Down")
    window.until_grey(AXIAL, 8 * 18)
    window.click(AXIAL, button=4, times=20)
    window.until_grey(AXIAL, 8 * 31)
    window.click(AXIAL, button=5)
    window.until_grey(AXIAL, 8 * 30)


def test_a_click_moves_the_other_views_and_a_view_fills_the_window(open_window):
    save("scan.nii", ramp(2))
    window = open_window("scan.nii window=0,255")
    window.until_grey(AXIAL, 128)
    level = 8 * (15.5 + (99.5 - 40) / (199 * 0.92 / 32))
    window.click((270, 40))
    window.until_grey(AXIAL, level)
    window.screen.do("mousemove", *AXIAL)
    window.press("f")
    window.until_grey(VOLUME, level)


def test_an_oblique_scan_is_cut_along_its_own_axes_and_keeps_its_sides(open_window):
    """Stored from the patient's left to the right and from the head down; the left is brighter."""
    affine = np.eye(4)
    affine[:3, :3] = Rotation.from_euler("xyz", (25, -20, 15), degrees=True).as_matrix() * (
        1,
        1,
        -1,
    )
    save("scan.nii", ramp(2) // 2 + 100 * (ramp(0) < 128).astype(np.uint8), affine)
    window = open_window(f"scan.nii {ONE_VIEW}")
    window.until(lambda pixels: pixels[200, 300, 0] > 100, "the scan")
    window.screen.do("mousemove 200 200 key a")
    for level in (4 * 16, 4 * 13):
        for y in (30, 370):
            window.until_grey((30, y), level)
            window.until_grey((370, y), level + 100)
        window.click((2, 2))
        window.click(AXIAL, button=4, times=3)


def test_dragging_and_presets_change_the_window(open_window):
    save("scan.nii", np.full((8, 8, 8), 100, np.int16))
    window = open_window(f"scan.nii {ONE_VIEW}")
    window.until_grey(AXIAL, 100)
    window.drag((200, 200), (200, 150), button=3)  # the level falls by a fifth of the width
    window.until_grey(AXIAL, 151)
    window.drag((50, 200), (300, 200), button=3)  # the width grows by a factor of e
    window.until_grey(AXIAL, 127.5 + 23.5 / math.e)
    window.press("1")  # soft tissue
    window.until_grey(AXIAL, 255 * (100 + 160) / 400)
    window.press("c")
    window.until_grey(AXIAL, 255 * (240 - 100) / 400)


def test_pan_zoom_ruler_and_the_list_of_keys(open_window):
    save("scan.nii", 255 * ball(32, (0, 0, 0), 4))
    window = open_window(f"scan.nii {ONE_VIEW}")

    def until_ball(centre, width):
        def is_there(pixels):
            bright = pixels[:400].min(axis=-1) > 127
            return (
                abs(bright.any(axis=0).sum() - width) < 4
                and np.abs(400 * centroid(bright) - centre).max() < 2
            )

        window.until(is_there, f"the ball at {centre}")

    until_ball((200, 200), 8 * PER_MM)
    window.drag((100, 100), (160, 70), button=2)
    until_ball((260, 170), 8 * PER_MM)
    window.screen.do("mousemove 260 170 keydown ctrl click 4")
    until_ball((260, 170), 8 * PER_MM * 1.2)
    window.screen.do("keyup ctrl")
    window.press("r")
    until_ball((200, 200), 8 * PER_MM)

    window.press("m")
    window.drag((50, 350), (250, 350))
    window.until(
        lambda pixels: (pixels[350, 52:248, 0] > pixels[350, 52:248, 2] + 60).all(), "the ruler"
    )
    window.press("question")
    window.until(lambda pixels: has_colour(pixels[:400], (23, 26, 32)).mean() > 0.5, "the keys")


def test_dragging_turns_the_3d_view(open_window):
    save("mask.nii", ball(32, (10, 0, 0), 4))
    window = open_window("mask.nii labels=true layout=3d turn=0,0 annotate=false")
    for side in (1, -1):
        place = 200 + round(side * 10 * PER_MM / 1.1)
        window.until(lambda pixels, x=place: is_reddish(pixels[200, x]), "the ball")
        window.drag((20, 50 + 10 * side), (380, 50 + 10 * side))


@pytest.mark.parametrize("cine", ["cine.nii", "cine.dcm"])
def test_frames_step_scrub_and_play(open_window, cine):
    frames = np.broadcast_to(np.uint8([40, 90, 140, 190]), (8, 8, 8, 4)).copy()
    save("cine.nii", frames)
    save_dicom("cine.dcm", frames[0].T.copy(), FrameTime=200)
    window = open_window(f"{cine} {ONE_VIEW}")
    window.until_grey(AXIAL, 40)
    window.press("Right")
    window.until_grey(AXIAL, 90)
    window.click((208, 378))  # the end of the track
    window.until_grey(AXIAL, 190)
    window.press("space")
    for level in (40, 140, 90):
        window.until_grey(AXIAL, level)


def test_a_slide_is_zoomed_and_its_overlay_is_computed_where_it_is_seen(open_window):
    """The finest level is dark, and the mask covers all of it."""
    save_pyramid("slide.tif", 16384, [(40, 40, 40)] + 3 * [(200, 200, 200)])
    lines = "slide = read path=slide.tif", "dark = grey slide", "mask = threshold dark upper=100"
    Path("test.flow").write_text("\n".join(lines) + "\nview slide mask opacity=0.5", "ascii")
    window = open_window("test.flow")
    window.until_grey((70, 200), 200)
    window.until(lambda pixels: has_colour(pixels[8, 200], (51, 57, 70)), "the hint to zoom in")
    window.click((70, 200), button=4, times=25)
    window.until_grey((70, 200), (np.array(GREEN) + 40) / 2)
    window.drag((380, 200), (20, 200))
    window.until_grey((380, 200), (np.array(GREEN) + 40) / 2)
    window.quit()


def test_a_live_stream_is_shown_as_it_arrives(open_window, voxflow):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    window = open_window(f"igtl-server://127.0.0.1:{port} {ONE_VIEW}")
    for level in (60, 180):
        save("frame.nii", np.full((8, 8, 8), level, np.uint8))
        sent = voxflow(
            "apply", "frame.nii", "write", "reconnect=200", "-o", f"igtl://127.0.0.1:{port}"
        )
        assert sent.returncode == 0, sent.stderr
        window.until_grey(AXIAL, level)
    window.quit()


def test_an_idle_window_uses_no_cpu(open_window):
    save("scan.nii", ramp(2))
    window = open_window("scan.nii window=0,255")
    window.until_grey(AXIAL, 128)
    history = []

    def has_slept():
        threads = Path(f"/proc/{window.process.pid}/task").glob("*/status")
        lines = [line for path in threads for line in path.read_text().splitlines()]
        history.append([line for line in lines if "ctxt_switches" in line or "State" in line])
        return history[-40:] == history[-1:] * 40 and not any("running" in line for line in lines)

    wait_for(has_slept, "two seconds in which no thread wakes")
    window.quit()


def test_a_high_dpi_screen_doubles_the_controls_and_the_pointer_follows(open_window):
    save("scan.nii", ramp(2))
    window = open_window("scan.nii window=0,255", (800, 860), lambda s: set_dots_per_inch(s, 192))
    window.until_grey((140, 140), 128)
    window.until(
        lambda pixels: has_colour(pixels[:, 2], (17, 19, 24)).sum() == 60, "the status bar"
    )
    window.click((540, 80))
    window.until_grey((140, 140), 8 * (15.5 + (99.5 - 40) / (199 * 0.92 / 32)))


def test_a_dropped_mask_is_laid_over_and_a_dropped_scan_replaces(open_window, folder):
    save("scan.nii", ramp(2))
    window = open_window(f"scan.nii {ONE_VIEW}")
    window.until_grey(AXIAL, 128)
    drop(window, save(folder / "my mask.nii", ball(32, (0, 0, 0), 6)))
    window.until(lambda pixels: is_reddish(pixels[200, 200]) and pixels[70, 70, 0] == 128, "both")
    drop(window, folder / "absent.nii")
    window.until(lambda pixels: has_colour(pixels[16, 200], ERROR_CARD), "the error")
    drop(window, save(folder / "other.nii", np.random.default_rng(1).random((9, 9, 9))))
    window.until_title("other.nii - voxflow")
    window.until(
        lambda pixels: not is_reddish(pixels[:400, 100:300][100:190, :90]).any(), "no mask"
    )


def test_a_value_from_a_coarse_level_is_marked(open_window):
    """Under the crosshair, only the word "about" tells the two readings apart."""
    save_pyramid("slide.tif", 4096, 3 * [(90, 90, 90)])

    def end_of_reading(pixels):
        return max(np.flatnonzero((pixels[200:, :600, 0] > 180).any(axis=0)), default=0)

    window = open_window("slide.tif", (790, 230), lambda screen: screen.do("mousemove 5 215"))
    window.until_grey((395, 100), 90)
    marked = window.until(end_of_reading, "the reading")
    window.press(*12 * ["plus"])
    window.until(lambda pixels: 25 < marked - end_of_reading(pixels) < 50, "the exact reading")
