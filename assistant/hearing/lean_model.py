"""A passing copy of a Vosk model that hears the same in a quarter less memory.

The graph of its language lists every word twice, as input and as output. Vosk loads both lists and reads only the
second, and it needs an index for a list that is not in the order of the words' numbers.
"""

import contextlib
import shutil
import struct
import tempfile
from array import array
from collections.abc import Iterator
from pathlib import Path

import numpy as np

GRAPH = Path("graph/Gr.fst")
# OpenFst's binary format, as in FstHeader::Read and SymbolTableImpl::Read.
_NGRAM_GRAPH = struct.pack("<ii5si8s", 2125659606, 5, b"ngram", 8, b"standard")
_HEADER = struct.Struct(f"<{len(_NGRAM_GRAPH)}sii32s")  # kind, version, flags, then properties and sizes
_INPUT_WORDS, _OUTPUT_WORDS = 1, 2  # flags
_LIST, _LIST_MAGIC = struct.Struct("<iI"), 2125658996  # the magic number, and the length of the list's name
_COUNTS = struct.Struct("<qQ")  # the next free number, and how many words follow
_LENGTH, _NUMBER = struct.Struct("<I"), struct.Struct("<q")  # before and after each word


@contextlib.contextmanager
def lean_copy(folder: Path) -> Iterator[Path]:
    """Gives the folder itself where the graph is of another kind, or there is no room for a copy."""
    with contextlib.ExitStack() as cleanup:
        try:
            scratch = tempfile.TemporaryDirectory(prefix="tableghost-", ignore_cleanup_errors=True)
            copy = _copy(folder, Path(cleanup.enter_context(scratch)))
        except (OSError, ValueError):
            cleanup.close()
            copy = folder
        yield copy


def _copy(folder: Path, copy: Path) -> Path:
    (copy / GRAPH).parent.mkdir()
    (copy / GRAPH).write_bytes(lean_graph((folder / GRAPH).read_bytes()))
    return shutil.copytree(folder, copy, ignore=shutil.ignore_patterns(GRAPH.name), dirs_exist_ok=True)


def lean_graph(graph: bytes) -> bytes:
    """Raises ValueError for anything but an n-gram graph with both lists."""
    try:
        kind, version, flags, sizes = _HEADER.unpack_from(graph)
        if kind != _NGRAM_GRAPH or flags != _INPUT_WORDS | _OUTPUT_WORDS:
            raise ValueError("another kind of graph")
        second = _bounds(graph, _HEADER.size)[-1]
        bounds = _bounds(graph, second)
        numbers = np.fromiter((_NUMBER.unpack_from(graph, end - _NUMBER.size)[0] for end in bounds[1:]), np.int64)
    except struct.error as error:
        raise ValueError("cut short") from error
    listed = bytearray(graph[second : bounds[0]])
    for word in np.argsort(numbers, kind="stable"):
        listed += graph[bounds[word] : bounds[word + 1]]
    return b"".join([_HEADER.pack(kind, version, _OUTPUT_WORDS, sizes), listed, memoryview(graph)[bounds[-1] :]])


def _bounds(graph: bytes, at: int) -> "array[int]":
    """Where each word of the list at this place begins, and where the last one ends."""
    magic, name = _LIST.unpack_from(graph, at)
    if magic != _LIST_MAGIC:
        raise ValueError("no list of words")
    at += _LIST.size + name
    bounds = array("q", [at + _COUNTS.size])
    for _ in range(_COUNTS.unpack_from(graph, at)[1]):
        bounds.append(bounds[-1] + _LENGTH.size + _LENGTH.unpack_from(graph, bounds[-1])[0] + _NUMBER.size)
    return bounds
