import jsonschema
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from droidbuild.manifest.load import load_project
from droidbuild.manifest.problems import ManifestError
from droidbuild.manifest.project import json_schema
from tests.support.project import APP, Project

CLEAN = """\
app:
  id: com.example.sample
  label: "no"
  version: "1.10"
abis: [arm64-v8a]
libraries:
  a:
    srcs: [src/a.c, src/b.c]
    copts: [-O3, -Wall]
"""
FILES = dict.fromkeys(["src/a.c", "src/b.c", "src/.hidden.c", "x/m.bin", "y/m.bin"], "")
LIBRARY = "libraries:\n  a:\n    srcs: src/a.c\n"


@pytest.fixture
def load(tmp_path):
    project = Project(tmp_path / "sample").write(FILES)

    def read(text):
        project.write({"droidbuild.yaml": text if isinstance(text, bytes) else text.encode()})
        return load_project(project.root)

    return read


def mistakes(load, text):
    with pytest.raises(ManifestError) as caught:
        load(text)
    assert caught.value.exit_code == 2
    return caught.value.message


@pytest.mark.parametrize(
    "variant",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        f"---\n{CLEAN}...\n",
        CLEAN.replace('"', ""),
        CLEAN + "models:\nassets: []\njava: ~\nprebuilts: {}\n",
        CLEAN.replace("[arm64-v8a]", "ARM64-V8A"),
        CLEAN.replace("[arm64-v8a]", "[arm64, aarch64]"),
        CLEAN.replace("src/a.c, src/b.c", r".\src\a.c, ./src//b.c"),
        CLEAN.replace("[src/a.c, src/b.c]", "src/*.c"),
        CLEAN.replace("[src/a.c, src/b.c]", "'**/*.c'"),
        CLEAN.replace("[-O3, -Wall]", "-O3 -Wall"),
        "x-f: &f {copts: [-O3, -Wall]}\n" + CLEAN.replace("copts: [-O3, -Wall]", "<<: *f"),
        "x-f: &f [-O3]\n" + CLEAN.replace("-O3,", "*f,"),
    ],
)
def test_other_spellings_give_the_same_project(load, variant):
    project = load(variant)
    assert (project.app.label, project.app.version) == ("no", "1.10")
    assert project == load(CLEAN)


def test_the_manifest_is_found_from_below_under_either_ending(tmp_path):
    Project(tmp_path).write({**FILES, "droidbuild.yml": CLEAN})
    assert load_project(tmp_path / "src").root == tmp_path


@pytest.mark.parametrize(
    "text, expected",
    [
        (APP + LIBRARY + "    defins: A", ":5:5: unknown key `libraries.a.defins`"),
        (APP + LIBRARY + "    defins: A", "Did you mean `defines`?"),
        (APP + LIBRARY + "    srcs: src/b.c", ":5:5: duplicate key `srcs`, first given on line 4"),
        (APP + LIBRARY + "\tcopts: x", ":5:1: this line is indented with a tab"),
        (APP + LIBRARY.replace("a.c", "*.cc"), ":4:11: the pattern `src/*.cc` matches no file"),
        (APP + LIBRARY.replace("a.c", "aa.c"), "Did you mean `a.c`?"),
        (APP + LIBRARY.replace("src/a.c", "src"), "`src` is a folder"),
        (APP + LIBRARY.replace("src/a.c", "*.c"), "quotes around a pattern"),
        (APP + LIBRARY + "    deps: b\n  b: {srcs: src/b.c, deps: a}", "dependency cycle: "),
        (APP + LIBRARY + "    deps: log", ":5:11: `log` is neither a library nor a prebuilt"),
        (APP + LIBRARY + "    deps: '@x//:y'", "`@x//:y` is in no known repository"),
        (APP + LIBRARY + "abis: mips", ":5:7: `abis` cannot be `mips`"),
        (APP + LIBRARY + "assets: [x, y]", "would both be assets/m.bin"),
        (APP + LIBRARY + "models: {p: x/m.bin, q: y/m.bin}", "would both be assets/m.bin"),
        (APP + LIBRARY + "toolchain: {ndk: newest}", "not a range of versions"),
        (APP + LIBRARY + "---\nabis: x86", "a second document"),
        ("app: {id: sample}\n" + LIBRARY, ":1:11: `app.id` cannot be `sample`"),
        ("app: {id: a.b, min_sdk: 19}\n" + LIBRARY, "a whole number from 21"),
        ("app: {id: a.b, min_sdk: 30, target_sdk: 29}\n" + LIBRARY, "is below `app.min_sdk`"),
        ("app: {id: a.b, native_activity: b}\n" + LIBRARY, "names no shared library"),
        ("app: {label: x}\n" + LIBRARY, "`app.id` is required"),
        (LIBRARY, "`app` is required"),
        (APP + LIBRARY.replace("a:", "a:\xa0x"), "yaml:4:9: mapping values"),
        (f"```yaml\n{APP}```", "belong to Markdown"),
        (APP, "nothing to build"),
        ("", "empty"),
        ("- a", "takes keys such as app"),
        ("app: {label: café}".encode("latin-1"), "Save it as UTF-8"),
    ],
)  # fmt: skip
def test_a_mistake_is_named_with_its_place(load, text, expected):
    assert expected in mistakes(load, text)


def test_all_mistakes_are_reported_at_once(load):
    text = "app: {id: x}\nabi: []\nlibraries:\n  a: {srcs: none.c, deps: nobody}\n"
    assert mistakes(load, text).startswith("4 mistakes")


def test_limits_are_refused_quickly(load):
    levels = "".join(f"x-{n}: &a{n} [{f'*a{n - 1},' * 9}]\n" for n in range(1, 12))
    assert "limit of 500000 values" in mistakes(load, "x-0: &a0 [x]\n" + levels)
    assert "limit of 32" in mistakes(load, "app: " + "[" * 40 + "]" * 40)
    assert "nest" in mistakes(load, "app: " + "[" * 100_000)
    assert "larger than the limit" in mistakes(load, "#" * (5 << 20))
    assert "no complete `&a`" in mistakes(load, "app: &a [*a]")


def test_a_folder_that_links_back_to_itself_is_walked_once(load, tmp_path):
    (tmp_path / "sample/src/again").symlink_to(".")
    project = load(APP + LIBRARY.replace("src/a.c", "src/**/*.c"))
    assert project.libraries["a"].common.srcs == ("src/a.c", "src/b.c")


def key_names(schema):
    if isinstance(schema, dict):
        yield from schema.get("properties", ())
        schema = list(schema.values())
    if isinstance(schema, list):
        for inner in schema:
            yield from key_names(inner)


WORDS = st.sampled_from(["a", "src/a.c", "x", "", "..", "@r//:t", "arm64", "21", "x" * 300])
KEYS = st.sampled_from(sorted({"a", "arm64", *key_names(json_schema())}))
TREES = st.recursive(
    st.none() | WORDS | st.text(max_size=4).filter(lambda text: text[:1] not in "/~"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=8,
)


@given(st.sampled_from(sorted(json_schema()["properties"])), TREES)
def test_any_value_is_read_or_refused(load, key, value):
    try:
        project = load(yaml.safe_dump({**yaml.safe_load(CLEAN), key: value}))
    except ManifestError as error:
        assert error.problems
    else:
        assert project.app.id


def test_the_json_schema_agrees_with_the_reader():
    jsonschema.validate(yaml.safe_load(CLEAN), json_schema())
    for wrong in (CLEAN.replace("copts", "copt"), CLEAN.replace("com.example.", "")):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(yaml.safe_load(wrong), json_schema())
