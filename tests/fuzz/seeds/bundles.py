"""Several files as one input, in the form that support/files.h takes apart."""

import numpy as np

VOXELS = np.arange(60, dtype="<i2").reshape(3, 4, 5)


def bundle(files):
    """`files` maps names to text or bytes. The first is the one that is opened."""
    return b"".join(
        f"@@@@{name}\n".encode() + (content.encode() if isinstance(content, str) else content)
        for name, content in files.items()
    )
