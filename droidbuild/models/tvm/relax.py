"""Programs of TVM's Relax virtual machine.

They declare no signature. Shapes and types are recovered by following the bytecode: it checks each
input, and allocates each output.
"""

from typing import Any, NamedTuple

from droidbuild.formats.stream import Stream
from droidbuild.models.description import EntryPoint, Memory, Model, Tensor
from droidbuild.models.tensors import (
    CorruptModel,
    count_operators,
    dense_tensor,
    item,
    largest_of,
    live_memory,
)
from droidbuild.models.tvm.params import read_dtype, read_tensor

_MAGIC, _MAGIC_WITH_SCOPES = 0xD225DE2F4214151D, 0xD225DE2F4214151E
_BYTECODE_FUNCTION = 1
_CALL, _RETURN = 1, 2
_REGISTER, _IMMEDIATE, _CONSTANT = 0, 1, 2
_BUILTIN = "vm.builtin."
_OLD_CONSTANTS = dict(enumerate(("tensor", "dtype", "shape", "text", "integer", "real")))
_FFI_CONSTANTS = {70: "tensor", 5: "dtype", 69: "shape", 65: "text", 1: "integer", 3: "real"}


class _Function(NamedTuple):
    kind: int
    name: str
    start: int
    end: int
    parameters: list[str]


class _Program(NamedTuple):
    functions: list[_Function]
    constants: list[Any]
    offsets: tuple[int, ...]
    words: tuple[int, ...]


class _Value:
    """A tensor in a register, with what has been learnt about it so far."""

    def __init__(self, name: str | None = None, storage: int | None = None) -> None:
        self.name = name
        self.storage = storage
        self.shape: tuple[int, ...] | None = None
        self.dtype: str | None = None

    def tensor(self) -> Tensor:
        return dense_tensor(self.name, self.shape, self.dtype)


def read_relax(stream: Stream, uses_ffi: bool) -> Model:
    magic = stream.integer()
    if magic not in (_MAGIC, _MAGIC_WITH_SCOPES):
        raise CorruptModel("its Relax program does not start as one")
    version = stream.text()
    functions = [_function(stream) for _ in range(stream.count())]
    for _ in range(stream.count() if magic == _MAGIC_WITH_SCOPES else 0):
        stream.integer()
        stream.text()
    kinds = _FFI_CONSTANTS if uses_ffi else _OLD_CONSTANTS
    constants = [_constant(stream, kinds.get(stream.integer("i"))) for _ in range(stream.count())]
    program = _Program(functions, constants, stream.integers(), stream.integers())
    traces = [_Trace(program, f, stream) for f in functions if f.kind == _BYTECODE_FUNCTION]
    weights = [constant for constant in constants if isinstance(constant, Tensor)]
    model = Model(
        "tvm-module",
        weight_bytes=sum(weight.bytes or 0 for weight in weights),
        details={"executor": "relax", "vm_version": version},
    )
    if not traces:
        return model
    main = next((trace for trace in traces if trace.name in ("main", "forward")), traces[0])
    entry_point = main.entry_point()
    return model._replace(
        inputs=entry_point.inputs,
        outputs=entry_point.outputs,
        entry_points=tuple(trace.entry_point() for trace in traces),
        op_count=len(main.kernels),
        tensor_count=len(main.inputs) + len(main.allocated) + len(weights),
        operators=count_operators((name, None, "") for name in main.kernels),
        memory=main.memory(),
    )


def _function(stream: Stream) -> _Function:
    kind, name = stream.integer("i"), stream.text()
    start, end = stream.unpack("qq16x")
    return _Function(kind, name, start, end, stream.texts())


def _constant(stream: Stream, kind: str | None) -> Any:
    match kind:
        case "tensor":
            return read_tensor(stream)
        case "dtype":
            return read_dtype(stream)
        case "shape":
            return stream.integers()
        case "text":
            return stream.payload(stream.integer())
        case "integer" | "real":
            return stream.unpack("q" if kind == "integer" else "d")[0]
    raise CorruptModel("its Relax program has a constant of no known type")


class _Trace:
    """Follows one function up to its return. After a branch, its outputs stay unknown."""

    def __init__(self, program: _Program, function: _Function, stream: Stream) -> None:
        self.name = function.name
        self.inputs = [_Value(name) for name in function.parameters]
        self.outputs: list[_Value] | None = None
        self.allocated: list[_Value] = []
        self.kernels: list[str] = []
        self._storages: dict[int, Tensor] = {}
        self._steps: list[list[int]] = []
        self._program = program
        self._registers: dict[int, Any] = dict(enumerate(self.inputs))
        self._budget = stream.budget
        straight = True
        for position in range(function.start, function.end):
            offset = item(program.offsets, position, "instruction")
            opcode = item(program.words, offset, "word")
            target = item(program.words, offset + 1, "word")
            self._budget.spend(1)
            if opcode == _CALL:
                self._registers[target] = self._call(offset)
            elif opcode != _RETURN:
                straight = False
            elif straight:
                self.outputs = self._flatten(self._registers.get(target))

    def entry_point(self) -> EntryPoint:
        inputs = tuple(value.tensor() for value in self.inputs)
        outputs = tuple(value.tensor()._replace(name=None) for value in self.outputs or ())
        return EntryPoint(self.name, inputs, outputs, self.memory().peak)

    def memory(self) -> Memory:
        largest = largest_of(value.tensor() for value in self.inputs + self.allocated)
        if self.outputs is None:
            return Memory(largest=largest)
        inputs = {-1 - index: value.tensor() for index, value in enumerate(self.inputs)}
        kept = [value.storage for value in self.outputs if value.storage is not None]
        memory = live_memory({**self._storages, **inputs}, self._steps, inputs, kept)
        return memory._replace(largest=largest)

    def _flatten(self, returned: Any) -> list[_Value]:
        values, pending = [], [returned]
        while pending:
            value = pending.pop()
            if isinstance(value, list):
                self._budget.spend(len(value))
                pending += reversed(value)
            else:
                values.append(value if isinstance(value, _Value) else _Value())
        return values

    def _argument(self, word: int) -> Any:
        kind, value = word >> 56 & 0xFF, (word + (1 << 55)) % (1 << 56) - (1 << 55)
        if kind == _CONSTANT:
            return item(self._program.constants, value, "constant")
        return {_REGISTER: self._registers.get(value), _IMMEDIATE: value}.get(kind)

    def _call(self, offset: int) -> Any:
        words = self._program.words
        name = item(self._program.functions, item(words, offset + 2, "word"), "function").name
        count = max(0, item(words, offset + 3, "word"))
        self._budget.table(count)
        arguments = [self._argument(word) for word in words[offset + 4 : offset + 4 + count]]
        if name.startswith(_BUILTIN):
            return self._builtin(name.removeprefix(_BUILTIN), arguments)
        if not name.startswith("shape_func"):
            self.kernels.append(name)
            values = [value for value in arguments if isinstance(value, _Value)]
            self._steps.append([value.storage for value in values if value.storage is not None])
            for value in values:
                value.name = value.name or f"result of {name}"
        return None

    def _builtin(self, name: str, arguments: list[Any]) -> Any:
        match name, arguments:
            case "check_tensor_info", [_Value() as value, int(rank), dtype, *_]:
                value.dtype = dtype if isinstance(dtype, str) else value.dtype
                if value.shape is None and 0 <= rank <= len(self._program.words):
                    value.shape = (-1,) * rank
            case "match_shape", [_Value() as value, _, int(rank), *pairs]:
                value.shape = _dimensions(pairs[: 2 * rank])
            case "make_shape", [_, int(rank), *pairs]:
                return _dimensions(pairs[: 2 * rank])
            case "alloc_storage", [_, size, _, dtype, *_]:
                storage = _Value(storage=len(self._storages))
                storage.shape, storage.dtype = (
                    _shape(size),
                    dtype if isinstance(dtype, str) else None,
                )
                self._storages[len(self._storages)] = storage.tensor()
                return storage
            case "alloc_tensor", [_Value() as storage, _, shape, str(dtype), *_]:
                value = _Value(storage=storage.storage)
                value.shape, value.dtype = _shape(shape), dtype
                self.allocated.append(value)
                return value
            case "reshape", [_Value() as value, shape]:
                view = _Value(value.name, value.storage)
                view.shape, view.dtype = _shape(shape), value.dtype
                return view
            case "make_tuple", _:
                return arguments
            case "tuple_getitem", [list(values), int(index)] if 0 <= index < len(values):
                return values[index]
            case "copy", [value]:
                return value
        return None


def _shape(value: Any) -> tuple[int, ...] | None:
    return value if type(value) is tuple else None


def _dimensions(pairs: list[Any]) -> tuple[int, ...]:
    """Each dimension is a code and a number; with code 0 the number is the size."""
    coded = zip(pairs[::2], pairs[1::2], strict=False)
    return tuple(size if code == 0 and isinstance(size, int) else -1 for code, size in coded)
