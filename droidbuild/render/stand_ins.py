"""Small local repositories in place of those that Bazel would download at start."""

from droidbuild.render.jinja import render_template


def render_stand_ins(bazel_major: int) -> dict[str, str]:
    names = {
        "rules_cc": ["cc/defs.bzl", "cc/cc_binary.bzl", "cc/cc_library.bzl"],
        "rules_java_builtin": [
            "java/repositories.bzl",
            "toolchains/local_java_repository.bzl",
            "toolchains/jdk_build_file.bzl",
        ],
    }
    texts = {}
    for repository, files in names.items():
        texts[f"{repository}/WORKSPACE"] = ""
        for file in files:
            texts[f"{repository}/{file.partition('/')[0]}/BUILD"] = ""
            texts[f"{repository}/{file}"] = render_template(
                f"bazel/stand_ins/{repository}.bzl.jinja"
            )
    return texts
