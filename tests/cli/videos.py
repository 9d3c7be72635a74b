"""Video files, made with PyAV."""

import av


def save_video(path, frames, codec, pixels, **options):
    with av.open(path, "w", options=options) as container:
        stream = container.add_stream(codec, rate=25)
        stream.height, stream.width = frames.shape[1:3]
        stream.pix_fmt = pixels
        for frame in frames:
            given = "rgb24" if frame.ndim == 3 and frame.itemsize == 1 else pixels
            container.mux(stream.encode(av.VideoFrame.from_ndarray(frame.copy(), given)))
        container.mux(stream.encode())
