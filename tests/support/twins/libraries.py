"""Faults that keep a library from loading."""

from tests.support import models
from tests.support.twins.base import (
    LFS,
    OPENCL,
    POINTERS,
    RPC,
    THREAD_LOCAL,
    TWINS,
    Twin,
    hexagon,
    in_place,
    libc,
    needing,
    on_32_bits,
    plain,
    twin,
)
from tests.support.workshop import ARM32, ARM64, calls, defines, patched


@twin("lfs-pointer", "Git LFS")
def lfs_library(shop, bad):
    return in_place(shop, LFS if bad else plain(shop))


@twin("lfs-pointer", "Git LFS")
def lfs_model(shop, bad):
    return in_place(shop, LFS if bad else models.tflite(), "assets/m.tflite")


@twin("not-a-library", "static library")
def static_archive(shop, bad):
    return in_place(shop, b"!<arch>\n" if bad else plain(shop))


@twin("not-a-library", "object file")
def object_file(shop, bad):
    return in_place(shop, shop.library("liba.so", "int f;", *["-c"] * bad))


@twin("wrong-abi", "built for arm64-v8a")
def wrong_class(shop, bad):
    return on_32_bits(shop, plain(shop, abi=ARM64 if bad else ARM32))


@twin("wrong-abi", "built for x86_64")
def wrong_machine(shop, bad):
    return shop.apk(plain(shop, abi="x86_64" if bad else ARM64))


@twin("desktop-library", "libc.so.6")
def desktop(shop, bad):
    return shop.apk(needing(shop, "libc.so.6" if bad else "libc.so"))


@twin("library-misplaced", "never installed", "warning")
def misplaced(shop, bad):
    return in_place(shop, plain(shop), f"lib/{'arm64' if bad else ARM64}/liba.so")


@twin("library-name", "lib*.so", "warning")
def badly_named(shop, bad):
    return shop.apk(plain(shop, "a.so" if bad else "liba.so"))


@twin("dependency-missing", "libomp.so")
def missing_dependency(shop, bad):
    dependency = shop.library("libomp.so", defines("one", "two"))
    users = [shop.library(f"lib{name}.so", calls("one", "two"), dependency) for name in "abd"]
    return shop.apk(*users, *[dependency] * (not bad))


@twin("dependency-missing", "libc++_shared.so", "warning")
def missing_from_aar(shop, bad):
    name = "libc++_shared.so"
    return shop.aar(needing(shop, name), *[plain(shop, name)] * (not bad))


@twin("dependency-missing", "only for arm64-v8a")
def missing_for_one_abi(shop, bad):
    entries = {f"lib/{ARM32}/liba.so": needing(shop, "libb.so", abi=ARM32)}
    entries |= {} if bad else {f"lib/{ARM32}/libb.so": plain(shop, "libb.so", abi=ARM32)}
    return shop.apk(needing(shop, "libb.so"), plain(shop, "libb.so"), entries=entries)


@twin("dependency-too-new", "API 26")
def new_platform_library(shop, bad):
    return shop.apk(needing(shop, "libaaudio.so"), min_sdk=25 if bad else 26)


@twin("dependency-versioned", "libfoo.so.1")
def versioned_soname(shop, bad):
    dependency = plain(shop, "libfoo.so", soname="libfoo.so.1" if bad else True)
    return shop.apk(shop.library("liba.so", "int f;", dependency), dependency)


@twin("dependency-path", "a path")
def path_needed(shop, bad):
    linked = plain(shop, "libb.so", soname=not bad)
    return shop.apk(shop.library("liba.so", "int f;", linked), plain(shop, "libb.so"))


@twin("dependency-private", "libutils.so")
def private_library(shop, bad):
    return shop.apk(needing(shop, "libutils.so" if bad else "liblog.so"))


@twin("dependency-soname", "libb.so")
def renamed_dependency(shop, bad):
    def dependency(soname):
        return shop.versioned("libb.so", "V1 { g; };", defines("g"), soname=soname)

    user = shop.library("liba.so", calls("g"), dependency(True))
    return shop.apk(user, dependency("libother.so" if bad else True))


@twin("platform-library-packaged", "liblog.so", "warning")
def packaged_stub(shop, bad):
    return shop.apk(plain(shop, "liblog.so" if bad else "liblogger.so"))


@twin("vendor-library-undeclared", "libOpenCL.so")
def vendor_linked(shop, bad):
    return shop.apk(needing(shop, "libOpenCL.so"), inside="" if bad else OPENCL)


@twin("vendor-library-undeclared", "libOpenCL.so", "warning")
def vendor_opened(shop, bad):
    library = shop.library("liba.so", 'const char *name = "/vendor/lib64/libOpenCL.so";')
    return shop.apk(library, inside="" if bad else OPENCL)


@twin("vendor-library-linked", "libOpenCL.so", "note")
def vendor_declared(shop, bad):
    return shop.apk(needing(shop, "libOpenCL.so" if bad else "libc.so"), inside=OPENCL)


@twin("dsp-not-extracted", "extractNativeLibs")
def dsp_in_apk(shop, bad):
    return in_place(shop, hexagon(shop), f"lib/{ARM64}/libSkel.so", extract=not bad, inside=RPC)


@twin("vendor-library-undeclared", "libcdsprpc.so", "warning")
def dsp_undeclared(shop, bad):
    inside = "" if bad else RPC
    return in_place(shop, hexagon(shop), f"lib/{ARM64}/libSkel.so", extract=True, inside=inside)


@twin("symbol-undefined", "expf")
def asset_without_libm(shop, bad):
    libm = [] if bad else [shop.library("libm.so", defines("expf"))]
    return in_place(shop, shop.library("model.so", calls("expf"), *libm), "assets/model.bin")


@twin("symbol-undefined", "and 96 more")
def hundred_symbols(shop, bad):
    names = [f"s{number}" for number in range(100)]
    weak = "" if bad else "".join(f"#pragma weak {name}\n" for name in names)
    return shop.apk(shop.library("liba.so", weak + calls(*names), libc(shop, "free")))


@twin("symbol-undefined", "AMediaCodec_start")
def wrong_platform_library(shop, bad):
    linked = plain(shop, "libandroid.so" if bad else "libmediandk.so")
    return shop.apk(shop.library("liba.so", calls("AMediaCodec_start"), linked))


@twin("symbol-too-new", "strtod_l")
def new_symbol(shop, bad):
    library = shop.library("liba.so", calls("strtod_l"), libc(shop, "strtod_l"))
    return shop.apk(library, min_sdk=24 if bad else 26)


@twin("symbol-too-new", "__aeabi_memcpy")
def new_symbol_version(shop, bad):
    name = "__aeabi_memcpy"
    stub = shop.versioned("libc.so", f"LIBC_N {{ {name}; }};", defines(name), abi=ARM32)
    library = shop.library("liba.so", calls(name), stub, abi=ARM32)
    return on_32_bits(shop, library, min_sdk=23 if bad else 24)


@twin("symbol-version", "g@V2")
def other_version(shop, bad):
    old, new = (shop.versioned("libb.so", f"{v} {{ g; }};", defines("g")) for v in ("V1", "V2"))
    return shop.apk(shop.library("liba.so", calls("g"), new), old if bad else new)


@twin("cxx-runtime-too-old", "libc++_shared.so")
def old_cxx_runtime(shop, bad):
    name = "_ZNSt6__ndk122__libcpp_verbose_abortEPKcz"
    new = shop.library("libc++_shared.so", defines(name))
    packaged = plain(shop, "libc++_shared.so") if bad else new
    return shop.apk(shop.library("liba.so", calls(name), new), packaged)


@twin("symbol-private", "malloc_disable", "warning")
def private_symbol(shop, bad):
    name = "malloc_disable" if bad else "malloc"
    return shop.apk(shop.library("liba.so", calls(name), libc(shop, name)))


@twin("symbol-indirect", "g", "warning")
def underlinked(shop, bad):
    definer = shop.library("libc2.so", defines("g"))
    user = shop.library("libb.so", calls("g"), *[definer] * (not bad))
    return shop.apk(shop.library("liba.so", "int f;", user, definer), user, definer)


@twin("text-relocations", "text relocations")
def text_relocations(shop, bad):
    source = f'int f; __asm__(".{"text" if bad else "data"}\\n.word f");'
    return on_32_bits(shop, shop.library("liba.so", source, *["-Wl,-z,notext"] * bad, abi=ARM32))


@twin("writable-code", "writable and executable")
def writable_code(shop, bad):
    source = f'__asm__(".section .mine,\\"{"awx" if bad else "ax"}\\"\\n.word 0");'
    return shop.apk(shop.library("liba.so", source))


@twin("section-headers", "no section headers")
def no_sections(shop, bad):
    data = plain(shop).read_bytes()
    return in_place(shop, patched(data, 60, "<H", 0) if bad else data)


@twin("hash-table", "GNU hash")
def gnu_hash(shop, bad):
    library = shop.library("liba.so", "int f;", "-Wl,--hash-style=gnu")
    return shop.apk(library, min_sdk=22 if bad else 23)


def _relocation_twin(name, flags, api):
    def make(shop, bad):
        return shop.apk(shop.library("liba.so", POINTERS, flags), min_sdk=api - bad)

    TWINS[name] = Twin("relocation-format", "error", f"API {api}", make)


_relocation_twin("packed", "-Wl,--pack-dyn-relocs=android", 23)
_relocation_twin("android_relr", "-Wl,--pack-dyn-relocs=relr,--use-android-relr-tags", 28)
_relocation_twin("relr", "-Wl,--pack-dyn-relocs=relr,--no-use-android-relr-tags", 30)


@twin("elf-tls", "API 29")
def elf_tls(shop, bad):
    return shop.apk(shop.library("liba.so", THREAD_LOCAL, api=29), min_sdk=28 if bad else 29)


@twin("static-tls", "initial-exec")
def static_tls(shop, bad):
    flags = ["-ftls-model=initial-exec"] * bad
    return shop.apk(shop.library("liba.so", THREAD_LOCAL, *flags, api=29), min_sdk=29)


@twin("soname-missing", "SONAME", "warning")
def no_soname(shop, bad):
    return shop.apk(plain(shop, soname=not bad))


@twin("loader-feature-ignored", "RUNPATH", "warning")
def runpath(shop, bad):
    library = shop.library("liba.so", "int f;", "-Wl,-rpath,$ORIGIN/more")
    return shop.apk(library, min_sdk=23 if bad else 24)


@twin("page-size", "16 KB")
def small_pages(shop, bad):
    abi = "x86_64" if bad else "x86"
    return shop.library("liba.so", "int f;", "-Wl,-z,max-page-size=4096", abi=abi)


@twin("page-size-relro", "16 KB page", "warning")
def relro_shares_page(shop, bad):
    script = "SECTIONS { .dynamic : { *(.dynamic) } . = ALIGN(%d); .data : { *(.data) } }"
    return shop.library(
        "liba.so", "int f = 1;", "-T", shop.file("layout", script % (4096 if bad else 16384))
    )
