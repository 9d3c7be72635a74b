"""Reading video files."""

import json
import select
import socket
import struct

import av
import numpy as np
import pytest
from PIL import Image

from cli.files import load
from cli.videos import save_video

GREY = np.random.default_rng(4).integers(0, 256, (9, 34, 50), np.uint8)
COLOURS = np.array([[200, 30, 30], [30, 200, 30], [30, 30, 200], [128, 128, 128]] * 5, np.uint8)
FLAT = np.broadcast_to(COLOURS[:, None, None], (len(COLOURS), 48, 64, 3))


@pytest.mark.parametrize(
    ("frames", "pixels"),
    [
        (GREY, "gray"),
        (GREY.astype(np.uint16) * 251, "gray16le"),
        (GREY.astype(np.uint16) * 4 + 3, "gray10le"),
        (GREY.astype(np.uint16) * 16 + 9, "gray12le"),
    ],
)
def test_lossless_grey_is_exact(succeeds, frames, pixels):
    save_video("my clip_1.mkv", frames, "ffv1", pixels)
    succeeds("apply", "my clip_1.mkv", "-o", "out.nii")
    np.testing.assert_array_equal(load("out.nii")[:, :, 0].T, frames)
    described = json.loads(succeeds("info", "my clip_1.mkv", "--json").stdout)
    assert (described["size"], described["time_step"]) == ([50, 34, 1], 0.04)


@pytest.mark.parametrize("bits", [10, 12])
def test_deep_colour_keeps_its_values(succeeds, bits):
    colours = np.random.default_rng(4).integers(0, 1 << bits, (2, 34, 50, 3), np.uint16)
    save_video("a.mkv", colours, "ffv1", f"gbrp{bits}le")
    succeeds("apply", "a.mkv", "-o", "out.nii")
    np.testing.assert_array_equal(load("out.nii")[:, :, 0].transpose(2, 1, 0, 3), colours)


@pytest.mark.parametrize(
    ("name", "codec", "pixels"),
    [("a.mp4", "libx264", "yuv420p"), ("a.AVI", "mjpeg", "yuvj420p"), ("a.mov", "png", "rgb24")],
)
def test_colours_come_in_order_to_the_last_frame(succeeds, folder, name, codec, pixels):
    save_video(name, FLAT, codec, pixels)
    assert not succeeds("apply", name, "-o", "out/%02d.png").stderr
    frames = [np.asarray(Image.open(path)) for path in sorted((folder / "out").iterdir())]
    np.testing.assert_allclose(np.array(frames, int), FLAT, atol=5)


def test_odd_sizes_keep_their_colours_in_place(succeeds):
    ramp = np.zeros((2, 35, 51, 3), np.uint8)
    ramp[..., 0], ramp[..., 2] = 40 + 3 * np.arange(51), 40 + 4 * np.arange(35)[:, None]
    ramp[..., 1] = 100
    save_video("odd.mkv", ramp, "ffv1", "yuv420p")
    succeeds("apply", "odd.mkv", "-o", "%d.png")
    np.testing.assert_allclose(np.array(Image.open("1.png"), int), ramp[1], atol=7)


def test_uneven_times_must_be_accepted_and_no_frame_is_repeated(succeeds, fails):
    with av.open("uneven.mp4", "w") as container:
        stream = container.add_stream("png", rate=25, width=50, height=34, pix_fmt="gray")
        for voxels, time in zip(GREY, [0, 1, 2, 3, 9, 10, 11, 30, 31], strict=True):
            frame = av.VideoFrame.from_ndarray(voxels, "gray")
            frame.pts = time
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    assert "uneven times" in fails(1, "apply", "uneven.mp4", "-o", "out.nii")
    succeeds("apply", "uneven.mp4", "accept=gaps", "-o", "out.nii")
    np.testing.assert_array_equal(load("out.nii")[:, :, 0].T, GREY)


def save_at_times(name, times, rate, has_sound=False):
    with av.open(name, "w") as container:
        stream = container.add_stream("ffv1", rate=rate, width=50, height=34, pix_fmt="gray")
        if has_sound:
            sound = container.add_stream("pcm_s16le", rate=8000, layout="mono")
            silence = av.AudioFrame.from_ndarray(np.zeros((1, 800), np.int16), "s16", "mono")
            silence.sample_rate, silence.pts = 8000, 0
            container.mux(sound.encode(silence))
        for voxels, time in zip(GREY, times, strict=True):
            frame = av.VideoFrame.from_ndarray(voxels, "gray")
            frame.pts = time
            container.mux(stream.encode(frame))
        container.mux(stream.encode())


@pytest.mark.parametrize(
    ("name", "times", "rate", "has_sound"),
    [("sound.avi", [0, *range(2, 10)], 30, True), ("fast.mkv", range(9), 800, False)],
)
def test_the_timing_of_a_container_is_no_gap(succeeds, name, times, rate, has_sound):
    save_at_times(name, times, rate, has_sound)
    succeeds("apply", name, "-o", "out.nii")
    np.testing.assert_array_equal(load("out.nii")[:, :, 0].T, GREY)


def test_a_frame_that_an_avi_has_dropped_is_a_gap(fails):
    save_at_times("a.avi", [0, 1, 2, 3, 5, 6, 7, 8, 9], 30, has_sound=True)
    assert "uneven times" in fails(1, "apply", "a.avi", "-o", "out.nii")


def test_an_avi_with_more_ticks_than_frames_is_whole_until_it_is_cut(succeeds, fails, folder):
    save_video("a.mp4", FLAT, "mpeg4", "yuv420p")
    with av.open("a.mp4") as source, av.open("a.avi", "w") as copy:
        stream = copy.add_stream_from_template(source.streams[0])
        stream.time_base = source.streams[0].time_base
        for packet in filter(lambda packet: packet.size, source.demux()):
            packet.stream = stream
            copy.mux(packet)
    with av.open("a.avi") as copy:
        assert copy.streams[0].frames > len(FLAT)
        last = [packet.pos for packet in copy.demux() if packet.size][-2]
    succeeds("apply", "a.avi", "-o", "%d.png")
    assert len(list(folder.glob("*.png"))) == len(FLAT)
    (folder / "a.avi").write_bytes((folder / "a.avi").read_bytes()[: last - 8])
    assert "cut short" in fails(1, "apply", "a.avi", "-o", "out.nii")


def test_a_turned_video_is_read_as_players_show_it(succeeds, folder):
    save_video("clip.mov", GREY, "png", "gray")
    upright, turned = (
        struct.pack(">5i", a << 16, b << 16, 0, -b << 16, a << 16) for a, b in [(1, 0), (0, 1)]
    )
    before, _, after = (folder / "clip.mov").read_bytes().rpartition(upright)
    (folder / "clip.mov").write_bytes(before + turned + after)
    succeeds("apply", "clip.mov", "-o", "out.nii")
    with av.open("clip.mov") as container:
        counterclockwise = next(container.decode(video=0)).rotation // 90
    np.testing.assert_array_equal(
        load("out.nii")[:, :, 0].T, np.rot90(GREY, counterclockwise, (1, 2))
    )


def test_frames_can_be_chosen_repeated_and_read_twice(succeeds, flow):
    save_video("clip.avi", GREY, "ffv1", "gray")
    pipeline = flow(
        "some = read path=clip.avi start=2 step=3 loop=true count=5",
        "clip = read path=clip.avi",
        "mean = reduce-frames clip",
        "change = math clip mean expr=a-b",
        "write some path=some.nii",
        "write change path=change.nii",
    )
    succeeds("run", pipeline)
    np.testing.assert_array_equal(load("some.nii")[:, :, 0].T, GREY[[2, 5, 8, 2, 5]])
    np.testing.assert_allclose(load("change.nii")[:, :, 0].T, GREY - GREY.mean(0), atol=1e-4)


@pytest.mark.parametrize("name", ["clip.mov", "clip.mkv"])
def test_a_file_that_is_cut_short_is_refused(fails, folder, name):
    save_video(name, GREY, "png" if name == "clip.mov" else "ffv1", "gray", movflags="faststart")
    (folder / name).write_bytes((folder / name).read_bytes()[:9000])
    assert "cut short" in fails(1, "apply", name, "-o", "out.nii")


@pytest.mark.parametrize(
    "text",
    [
        "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nhttp://127.0.0.1:{}/a.ts\n#EXT-X-ENDLIST\n",
        "ffconcat version 1.0\nfile clip.avi\n",
    ],
)
def test_a_playlist_reaches_no_other_file_or_host(fails, folder, text):
    save_video("clip.avi", GREY, "ffv1", "gray")
    with socket.create_server(("127.0.0.1", 0)) as server:
        (folder / "list.mp4").write_text(text.format(server.getsockname()[1]))
        assert "playlist" in fails(1, "apply", "list.mp4", "-o", "out.nii")
        assert not select.select([server], [], [], 0)[0]


def test_video_is_not_written(fails):
    assert "video is only read" in fails(2, "apply", "scan.nii", "-o", "out.mp4")
