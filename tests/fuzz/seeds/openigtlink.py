"""Images of each type, byte order and header version, their parts, and other messages."""

import itertools
import struct

TYPE_BYTES = {2: 1, 3: 1, 4: 2, 5: 2, 6: 4, 7: 4, 10: 4, 11: 8}
MEND = 1  # as a checksum, it asks the target for the true one


def message(content, version=1, kind=b"IMAGE", name=b"US"):
    if version == 2:
        index, text = struct.pack(">HHHI", 1, 5, 3, 2), b"Depth40"
        content = struct.pack(">HHII", 12, len(index), len(text), 0)[:12] + content + index + text
    return struct.pack(">H12s20sQQQ", version, kind, name, 5 << 32, len(content), MEND) + content


def image(code, order, start=(0, 0, 0), part=(2, 2, 2)):
    placement = (1, 0, 0, 0, 2, 0, 0, 0, 3, 4, 5, 6)
    header = struct.pack(
        ">H4B3H12f6H", 1, 1, code, order, order, 2, 2, 2, *placement, *start, *part
    )
    return header + bytes(range(TYPE_BYTES[code] * part[0] * part[1] * part[2]))


def seeds():
    for code, order, version in itertools.product(TYPE_BYTES, (1, 2), (1, 2)):
        whole = message(image(code, order), version)
        yield whole
        yield whole + message(image(code, order, (1, 0, 1), (1, 2, 1)), version)
    yield message(b"text", kind=b"STRING") + message(b"", 2) + message(image(3, 1), name=b"CT")
