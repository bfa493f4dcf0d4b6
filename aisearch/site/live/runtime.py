"""Packing the browser's Python: Pyodide, and an archive of bytecode for each package.

To compile a package takes a browser far longer than to load it. So Pyodide does that here, under
Node.js, since bytecode must come from the very version of Python that runs it.
"""

import gzip
import json
import shutil
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from aisearch.course.copying import PACKAGE
from aisearch.site.live import downloads
from aisearch.site.live.downloads import cached, run_tool

STATIC = Path(__file__).parent / "static"
# Where the files are in the browser's own file system.
SITE_PACKAGES = f"/lib/python{downloads.PYTHON}/site-packages"
STANDARD_LIBRARY = f"/lib/python{downloads.PYTHON.replace('.', '')}.zip"
# Students read and trace the code of these. The other packages come as bytecode alone.
WITH_SOURCE = {"aisearch", "chess", "networkx"}
# These are fetched when they are first imported, and all others as the kernel starts.
SELDOM_USED = {"chardet", "chess", "et_xmlfile", "lark", "numpy", "openpyxl", "packaging"}
SELDOM_USED |= {"prompt_toolkit", "tqdm", "wcwidth"}
# What a student's Python never reads.
UNUSED_FOLDERS = {"tests", "labextension", "nbextension", "include", "f2py", "__pycache__"}
UNUSED_ENDINGS = ".pyi", ".pxd", ".a", ".map", "-linux-gnu.so", "RECORD"
USED_LEXERS = {"__init__", "_mapping", "python", "special"}


def python_files() -> dict[str, bytes]:
    """Return the files from which the kernel starts, by their names."""
    folder = packed_libraries()
    files = {path.name: path.read_bytes() for path in sorted(folder.iterdir())}
    files["aisearch.bin"] = packed_aisearch()
    files["index.json"] = json.dumps(index_of(files), indent=1).encode()
    return files


def index_of(files: dict[str, bytes]) -> dict[str, object]:
    """List the files. An address changes with its file, so that a browser may keep what it has."""
    addresses = {name: f"{name}?v={sha256(data).hexdigest()[:12]}" for name, data in files.items()}
    packages = {name.removesuffix(".bin") for name in files if name.endswith(".bin")}
    return {
        "addresses": addresses,
        "first": sorted(packages - SELDOM_USED - {"pyodide", "stdlib"}),
        "later": sorted(SELDOM_USED),
        "folder": SITE_PACKAGES,
    }


def packed_libraries() -> Path:
    """Return the folder of the cache that has all the files but that of aisearch itself."""
    pyodide = downloads.pyodide_folder()
    wheels = downloads.wheels(*downloads.LIBRARIES)
    wheels += downloads.wheels(downloads.MARKUPSAFE, platform=downloads.LINUX)
    front_ends = downloads.wheels(*downloads.FRONT_ENDS)

    def pack(folder: Path) -> None:
        # Web servers differ on .mjs and .wasm, and many compress nothing. All know .js and .bin.
        shutil.copyfile(pyodide / "pyodide.mjs", folder / "pyodide.js")
        shutil.copyfile(pyodide / "pyodide.asm.mjs", folder / "pyodide.asm.js")
        machine_code = (pyodide / "pyodide.asm.wasm").read_bytes()
        (folder / "pyodide.bin").write_bytes(gzip.compress(machine_code, mtime=0))
        archives = {"stdlib": ZipFile(pyodide / "python_stdlib.zip")}
        archives |= {wheel.name.partition("-")[0].lower(): ZipFile(wheel) for wheel in wheels}
        archives |= kernel_wheels(front_ends)
        with TemporaryDirectory() as scratch:
            for name, archive in archives.items():
                with archive:
                    used = [member for member in archive.namelist() if is_used(member)]
                    archive.extractall(Path(scratch, name), used)
            compile_packages(Path(scratch))
            for name in archives:
                (folder / f"{name}.bin").write_bytes(packed(Path(scratch, name)))

    recipe = [Path(__file__).read_bytes(), (STATIC / "compile.mjs").read_bytes()]
    versions = [path.name for path in (pyodide, *wheels, *front_ends)]
    return cached("python", (recipe, versions), pack)


def kernel_wheels(front_ends: list[Path]) -> dict[str, ZipFile]:
    """Return the two wheels of the kernel's Python side, which are inside its front end's wheel."""
    wheel = next(path for path in front_ends if path.name.startswith("jupyterlite_pyodide_kernel"))
    found = {}
    with ZipFile(wheel) as outer:
        for member in outer.namelist():
            name = Path(member).name.partition("-")[0]
            if name in ("ipykernel", "pyodide_kernel") and member.endswith(".whl"):
                found[name] = ZipFile(BytesIO(outer.read(member)))
    return found


def is_used(member: str) -> bool:
    top, *folders = member.split("/")[:-1] or [""]
    if top.endswith(".data") or member.endswith(UNUSED_ENDINGS):
        return False
    if member.startswith("pygments/lexers/"):  # it knows some 500 languages
        return Path(member).stem in USED_LEXERS
    return UNUSED_FOLDERS.isdisjoint(folders)


def packed_aisearch() -> bytes:
    """Return the archive of this very package, without the notebooks that a wheel has in it."""
    left_out = shutil.ignore_patterns("notebooks", "__pycache__", ".*")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "aisearch")
        shutil.copytree(
            PACKAGE, folder / "aisearch", ignore=left_out, copy_function=shutil.copyfile
        )
        compile_packages(Path(scratch))
        return packed(folder)


def compile_packages(scratch: Path) -> None:
    """Write the bytecode of each folder that is in `scratch`."""
    jobs = [
        {
            "name": folder.name,
            "place": STANDARD_LIBRARY if folder.name == "stdlib" else SITE_PACKAGES,
            "keeps_source": folder.name in WITH_SOURCE,
        }
        for folder in sorted(scratch.iterdir())
    ]
    (scratch / "jobs.json").write_text(json.dumps(jobs), encoding="utf-8")
    run_tool("node", [STATIC / "compile.mjs", downloads.pyodide_folder(), scratch], scratch)


def packed(folder: Path) -> bytes:
    """Return the package in `folder` as a zip file, which is then compressed as a whole.

    That is a fifth smaller than a usual zip file. The same files always give the same bytes.
    """
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        for path in sorted(folder.rglob("*")):
            is_needless_source = path.suffix == ".py" and folder.name not in WITH_SOURCE
            if path.is_file() and not is_needless_source:
                archive.writestr(ZipInfo(path.relative_to(folder).as_posix()), path.read_bytes())
    return gzip.compress(content.getvalue(), mtime=0)
