"""Models made at test time, as each format's own library sees them and as we do."""

import json

import pytest

from droidbuild.models import inspect_model
from droidbuild.models.sample import BIAS, WEIGHTS, sample_tflite
from droidbuild.models.tflite_operators import operator_name
from tests.support import models
from tests.support.tools import droidbuild, reference_module, run, tool


@pytest.fixture(scope="module")
def np():
    return reference_module("numpy")


@pytest.fixture(scope="module")
def network(np):
    """x[1,4] -> MatMul -> Relu -> y[1,3], and z[batch,2,3] -> Add -> Flatten -> flat[batch,6]."""
    onnx = reference_module("onnx")
    helper = onnx.helper
    graph = helper.make_graph(
        [
            helper.make_node("MatMul", ["x", "w"], ["product"]),
            helper.make_node("Relu", ["product"], ["y"]),
            helper.make_node("Add", ["z", "z"], ["sum"]),
            helper.make_node("Flatten", ["sum"], ["flat"]),
        ],
        "network",
        [
            helper.make_tensor_value_info("x", onnx.TensorProto.FLOAT, [1, 4]),
            helper.make_tensor_value_info("z", onnx.TensorProto.INT32, ["batch", 2, 3]),
        ],
        [
            helper.make_tensor_value_info("y", onnx.TensorProto.FLOAT, [1, 3]),
            helper.make_tensor_value_info("flat", onnx.TensorProto.INT32, ["batch", 6]),
        ],
        [onnx.numpy_helper.from_array(np.ones((4, 3), "float32"), "w")],
    )
    return helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])


NETWORK_INPUTS = [("x", (1, 4), "float32"), ("z", (-1, 2, 3), "int32")]
NETWORK_OUTPUTS = [("y", (1, 3), "float32"), ("flat", (-1, 6), "int32")]


def test_the_sample_runs_on_litert(np):
    interpreter = reference_module("ai_edge_litert.interpreter").Interpreter(
        model_content=sample_tflite()
    )
    interpreter.allocate_tensors()
    interpreter.set_tensor(0, np.array([[0.25, 1]], "float32"))
    interpreter.invoke()
    assert interpreter.get_tensor(3)[0] == pytest.approx(np.dot(WEIGHTS, [0.25, 1]) + BIAS)
    weights = np.array(WEIGHTS, "float32").tobytes()
    assert sample_tflite().index(weights) % 16 == 0


@pytest.mark.parametrize("dtype", ["float32", "float16", "int8", "uint8", "int16", "int64", "bool"])
def test_tflite(np, tmp_path, dtype):
    schema = reference_module("ai_edge_litert.schema_py_generated")
    builder = reference_module("flatbuffers").Builder()
    made = schema.ModelT.InitFromPackedBuf(models.tflite(shape=(1, 5, 3)))
    for tensor in made.subgraphs[0].tensors[::2]:
        tensor.type = getattr(schema.TensorType, dtype.upper())
        tensor.quantization = schema.QuantizationParametersT()
        tensor.quantization.scale, tensor.quantization.zeroPoint = [0.1], [3]
    made.subgraphs[0].tensors[2].shapeSignature = [-1, 5, 3]
    builder.Finish(made.Pack(builder), b"TFL3")
    (tmp_path / "m").write_bytes(builder.Output())
    theirs = reference_module("ai_edge_litert.interpreter").Interpreter(str(tmp_path / "m"))
    ours = json.loads(droidbuild("model", tmp_path / "m", "--json").stdout)
    details = theirs.get_input_details() + theirs.get_output_details()
    for found, wanted in zip(ours["inputs"] + ours["outputs"], details, strict=True):
        assert found["name"] == wanted["name"]
        assert found["shape"] == list(wanted["shape_signature"])
        assert found["dtype"] == np.dtype(wanted["dtype"]).name
        assert found["strides"] == list(np.zeros(wanted["shape"], wanted["dtype"]).strides)
        quantization = found["quantization"]
        assert (quantization["scale"], quantization["zero_point"]) == wanted["quantization"]
    assert ours["tensor_count"] == len(theirs.get_tensor_details())


def test_tflite_operator_names():
    theirs = vars(reference_module("ai_edge_litert.schema_py_generated").BuiltinOperator)
    known = {name: code for name, code in theirs.items() if name.isupper() and code <= 209}
    assert {operator_name(code): code for code in known.values()} == known


def test_onnx_with_external_data(network, tmp_path):
    onnx = reference_module("onnx")
    options = {"save_as_external_data": True, "location": "w.data", "size_threshold": 0}
    onnx.save(onnx.shape_inference.infer_shapes(network), tmp_path / "m.onnx", **options)
    model = inspect_model(tmp_path / "m.onnx")
    assert [t[:3] for t in model.inputs + model.outputs] == NETWORK_INPUTS + NETWORK_OUTPUTS
    assert model.inputs[1].dim_names == ("batch", None, None)
    assert [row.name for row in model.operators] == [node.op_type for node in network.graph.node]
    assert model.side_files == (("w.data", (tmp_path / "w.data").stat().st_size),)
    assert (model.weight_bytes, model.memory.peak, model.defects) == (48, None, ())


def test_ort(network, tmp_path):
    runtime = reference_module("onnxruntime")
    options = runtime.SessionOptions()
    options.optimized_model_filepath = str(tmp_path / "m.ort")
    options.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_DISABLE_ALL
    runtime.InferenceSession(network.SerializeToString(), options)
    model = inspect_model(tmp_path / "m.ort")
    assert [t[:3] for t in model.inputs + model.outputs] == NETWORK_INPUTS + NETWORK_OUTPUTS
    assert (model.format, model.op_count, model.weight_bytes) == ("ort", 4, 48)


def test_gguf_of_every_type(np, tmp_path):
    gguf = reference_module("gguf")
    writer = gguf.GGUFWriter(tmp_path / "m.gguf", "llama")
    writer.add_token_list(["a", "bc"])
    for kind, (_, block_bytes) in gguf.GGML_QUANT_SIZES.items():
        if kind.value <= 41:
            writer.add_tensor(kind.name, np.zeros((3, 2 * block_bytes), "uint8"), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    theirs, ours = gguf.GGUFReader(tmp_path / "m.gguf"), inspect_model(tmp_path / "m.gguf")
    assert [list(row.values()) for row in ours.details["tensors"]] == [
        [t.name, list(t.shape), t.tensor_type.name, t.n_bytes] for t in theirs.tensors
    ]
    assert ours.details["data_offset"] == theirs.data_offset


def link(*inputs, output):
    flags = ["--target=aarch64-linux-android24", "-shared", "-nostdlib", "-fuse-ld=lld"]
    run(tool("clang-19", "clang"), *flags, *inputs, "-o", output)
    return output


def test_tvm_relax_as_archive_and_as_library(network, tmp_path):
    tvm = reference_module("tvm")
    module = reference_module("tvm.relax.frontend.onnx").from_onnx(network)
    target = tvm.target.Target({"kind": "llvm", "mtriple": "aarch64-linux-android24"})
    tvm.compile(module, target=target).export_library(str(tmp_path / "m.tar"))
    run("tar", "xf", "m.tar", cwd=tmp_path)
    for path in (tmp_path / "m.tar", link(*tmp_path.glob("*.o"), output=tmp_path / "m.so")):
        model = inspect_model(path)
        assert [t[:3] for t in model.inputs] == NETWORK_INPUTS
        assert [t[1:3] for t in model.outputs] == [row[1:] for row in NETWORK_OUTPUTS]
        assert sorted(row.name for row in model.operators) == ["add", "matmul", "relu"]
        assert (model.details["abi"], model.weight_bytes) == ("arm64-v8a", 48)
        assert model.details["generation"] == "0.22 or newer"


def test_tvm_params(np, tmp_path):
    tvm = reference_module("tvm")
    arrays = {"a": np.zeros((2, 3), "float16"), "b": np.zeros(5, "int64")}
    tensors = {name: tvm.runtime.tensor(array) for name, array in arrays.items()}
    (tmp_path / "p").write_bytes(tvm.runtime.save_param_dict(tensors))
    found = inspect_model(tmp_path / "p").details["tensors"]
    assert {row["name"]: (row["shape"], row["dtype"]) for row in found} == {
        name: (array.shape, array.dtype.name) for name, array in arrays.items()
    }


def test_a_library_of_the_graph_executor(tmp_path):
    blob = ",".join(map(str, models.tvm_old_blob()))
    (tmp_path / "devc.c").write_text(f"const unsigned char __tvm_dev_mblob[] = {{{blob}}};")
    model = inspect_model(link(tmp_path / "devc.c", output=tmp_path / "m.so"))
    assert [t[:3] for t in model.inputs] == [("x", (1, 4), "float32")]
    assert (model.op_count, model.memory.peak, model.producer) == (3, 72, "TVM 0.20 or older")


def test_the_command(tmp_path):
    (tmp_path / "m").write_bytes(models.tidl_io())
    shown = droidbuild("model", tmp_path / "m", "--on-chip", "tda4vm")
    assert "29,800,000 bytes (29.8 MB)" in shown.stdout
    assert "the results stay right" in shown.stderr
    planned = droidbuild("model", "--shape", "1,256,248,296", "--pad", "1", "--json").stdout
    assert json.loads(planned)["inputs"][0]["bytes"] == 19_072_000
    (tmp_path / "m").write_bytes(sample_tflite()[:-4])
    assert "cut or corrupt" in droidbuild("model", tmp_path / "m", expect=1).stderr
    assert "does not exist" in droidbuild("model", tmp_path / "absent", expect=2).stderr
