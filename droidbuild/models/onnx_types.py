"""What ONNX and ONNX Runtime's own format have in common."""

from collections.abc import Sequence

from droidbuild.models.description import Tensor
from droidbuild.models.tensors import dense_tensor, numbered

DTYPES = numbered(
    """float32 uint8 int8 uint16 int16 int32 int64 string bool float16 float64 uint32 uint64
    complex64 complex128 bfloat16 float8_e4m3fn float8_e4m3fnuz float8_e5m2 float8_e5m2fnuz
    uint4 int4 float4_e2m1fn float8_e8m0fnu uint2 int2""",
    start=1,
)


def value_tensor(name: str, element_type: int, dimensions: Sequence[int | str] | None) -> Tensor:
    """A dynamic dimension is given by its name, which may be empty."""
    if dimensions is None:
        return Tensor(name, None, DTYPES.get(element_type))
    shape = [-1 if isinstance(size, str) else size for size in dimensions]
    names = tuple(size or None if isinstance(size, str) else None for size in dimensions)
    tensor = dense_tensor(name, shape, DTYPES.get(element_type))
    return tensor._replace(dim_names=names) if any(names) else tensor


def domain_name(domain: str | None) -> str:
    return "" if domain == "ai.onnx" else domain or ""
