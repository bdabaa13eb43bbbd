"""Writes Ogg Vorbis with the same bytes each time."""

import io
import zlib
from pathlib import Path

import numpy as np
import soundfile

from .synth import RATE, Wave

_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def _checksum(page: bytearray) -> bytes:
    """Ogg's CRC is zlib's with the bits mirrored, and with no inversion at either end."""
    mirrored = zlib.crc32(page.translate(_MIRRORED), 0xFFFFFFFF) ^ 0xFFFFFFFF
    return mirrored.to_bytes(4, "big").translate(_MIRRORED)


def _with_serial(stream: bytes, serial: int) -> bytes:
    """Replaces the stream's serial number, which libsndfile picks at random."""
    pages = bytearray()
    while len(pages) < len(stream):
        rest = stream[len(pages) :]
        header = 27 + rest[26]
        page = bytearray(rest[: header + sum(rest[27:header])])
        page[14:18] = serial.to_bytes(4, "little")
        page[22:26] = bytes(4)
        page[22:26] = _checksum(page)
        pages += page
    return bytes(pages)


def _encoded(wave: Wave, compression: float) -> bytes:
    stream = io.BytesIO()
    with soundfile.SoundFile(
        stream, "w", RATE, wave.ndim, format="OGG", subtype="VORBIS", compression_level=compression
    ) as file:
        # The encoder keeps a whole write on the stack, which a long one overflows.
        for start in range(0, wave.shape[-1], RATE):
            file.write(wave[..., start : start + RATE].T)
    return stream.getvalue()


def _kink(stream: bytes) -> float:
    """How sharply the decoded wave bends where its end meets its start."""
    wave, _ = soundfile.read(io.BytesIO(stream))
    return float(np.abs(np.diff(np.concatenate([wave[-2:], wave[:2]]), 2, axis=0)).max())


def _save(path: Path, stream: bytes) -> None:
    path.write_bytes(_with_serial(stream, zlib.crc32(path.name.encode())))


def write(path: Path, wave: Wave, compression: float) -> None:
    _save(path, _encoded(wave, compression))


def write_loop(path: Path, wave: Wave, compression: float, tries: int) -> None:
    """Encoding errs differently at the two ends, so this keeps the smoothest of a few cuts."""
    cuts = (np.roll(wave, 61 * cut, axis=-1) for cut in range(tries))
    _save(path, min((_encoded(cut, compression) for cut in cuts), key=_kink))
