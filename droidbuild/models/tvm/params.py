"""Tensors as TVM saves them."""

from droidbuild.formats.source import Source
from droidbuild.formats.stream import Stream
from droidbuild.models.description import Tensor
from droidbuild.models.tensors import CorruptModel, dense_tensor

PARAMS_MAGIC = (0xF7E58D4F05049CB7).to_bytes(8, "little")
_TENSOR_MAGIC = 0xDD5E40F096B4A13F
_FAMILIES = {0: "int", 1: "uint", 2: "float", 4: "bfloat", 5: "complex"}
_BOOL = 6


def read_dtype(stream: Stream) -> str | None:
    code, bits, lanes = stream.unpack("BBH")
    if code == _BOOL or (code, bits) == (1, 1):
        return "bool"
    return f"{_FAMILIES[code]}{bits}" if code in _FAMILIES and lanes == 1 else None


def read_tensor(stream: Stream, name: str | None = None) -> Tensor:
    if stream.unpack("Q16x")[0] != _TENSOR_MAGIC:
        raise CorruptModel(f"there is no tensor before offset {stream.position}")
    rank, dtype = stream.count("I"), read_dtype(stream)
    tensor = dense_tensor(name, stream.unpack(f"{rank}q"), dtype)
    return tensor._replace(bytes=stream.payload(stream.integer()).size)


def read_params(source: Source) -> list[Tensor]:
    stream = Stream(source)
    stream.payload(16)
    names = stream.texts()
    if stream.integer() != len(names):
        raise CorruptModel("it has not as many tensors as names")
    return [read_tensor(stream, name) for name in names]
