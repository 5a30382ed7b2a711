"""Wrapping square PNG pictures, given by their side in pixels, as a system's icon file."""

import struct

_MAC_KINDS = {128: b"ic07", 256: b"ic08", 512: b"ic09", 1024: b"ic10"}


def windows_icon(pictures: dict[int, bytes]) -> bytes:
    header, offset = struct.pack("<3H", 0, 1, len(pictures)), 6 + 16 * len(pictures)
    for side, png in pictures.items():
        size = side % 256  # 0 means 256.
        header += struct.pack("<4B2H2I", size, size, 0, 0, 1, 32, len(png), offset)
        offset += len(png)
    return header + b"".join(pictures.values())


def mac_icon(pictures: dict[int, bytes]) -> bytes:
    def block(kind: bytes, data: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(data)) + data

    return block(b"icns", b"".join(block(_MAC_KINDS[side], png) for side, png in pictures.items()))
