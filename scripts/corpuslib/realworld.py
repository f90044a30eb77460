"""Real libraries, from Debian's packages."""

from collections.abc import Callable
from pathlib import Path

from .case import Case
from .storage import CORPUS, write_whole

_STB_LIBRARIES = ("stb_image", "stb_truetype", "stb_image_write")


def duktape() -> Case:
    return Case("duktape", Path("/usr/share/duktape/duktape.c"), "c", packaged=True)


def stb() -> Case:
    source = CORPUS / "stb.c"
    text = "".join(f'#define {name.upper()}_IMPLEMENTATION\n#include "{name}.h"\n' for name in _STB_LIBRARIES)
    write_whole(source, text)
    # As <stb/...> they would be system headers, which the default scope leaves out.
    return Case("stb", source, "c", ("-I/usr/include/stb",), packaged=True)


def gtest() -> Case:
    root = Path("/usr/src/googletest/googletest")
    return Case("gtest", root / "src/gtest-all.cc", "c++", (f"-I{root}", f"-I{root}/include"), packaged=True)


INPUTS: dict[str, Callable[[], Case]] = {"duktape": duktape, "stb": stb, "gtest": gtest}
