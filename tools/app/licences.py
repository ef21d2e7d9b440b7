"""The licence of everything that goes into the app. A file whose licence is unknown stops the build."""

import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

Entry = tuple[str, str, str]  # as PyInstaller lists them: the place in the app, the source, the kind

_ROOT, _KEPT = Path(__file__).parents[2], Path(__file__).with_name("licences")
_LICENCE = re.compile(r"(licen[cs]e|copying|notice|lgpl)(?!.*\.(pyc?|html|rst\.txt)$)", re.IGNORECASE)
# Those that licences/python.txt covers.
_WITH_PYTHON = re.compile(
    r"(lib)?(python|ssl|crypto|bz(ip)?2|ffi|lzma|z(lib)?1?\.|expat|sqlite3)"
    r"|api-ms-win|ucrtbase|vcruntime|msvcp|concrt|base_library\.zip",
    re.IGNORECASE,
)
_GPL = re.compile(r"(lib)?(x26[45]|readline|postproc|rubberband|vidstab)\b.*\.(so|dylib|dll)")


def gpl_libraries(app: Path) -> list[str]:
    """OpenCV had some for macOS before 5.1. An app that holds them may be passed on only under the GPL."""
    return sorted({path.name for path in app.rglob("*") if _GPL.match(path.name)})


def _is_pythons(source: Path) -> bool:
    library = Path(sysconfig.get_path("stdlib")).resolve()
    is_standard = source.is_relative_to(library) or source.parent.name == "DLLs"
    return "site-packages" not in source.parts and bool(is_standard or _WITH_PYTHON.match(source.name))


def _pythons_licence() -> Path:
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    return next(path for folder in folders for path in Path(folder).glob("LICENSE*.txt"))


def _is_licence(file: metadata.PackagePath) -> bool:
    """A wheel's own folder of them may have any names in it, such as apache-2.0.txt."""
    is_declared = file.parts[0].endswith(".dist-info") and file.parts[1] == "licenses"
    return is_declared or bool(_LICENCE.search(file.name))


def _texts_of(package: metadata.Distribution) -> list[Path]:
    files = [Path(str(file.locate())) for file in package.files or () if _is_licence(file)]
    if not files:
        raise SystemExit(f"{package.name} comes with no licence. Leave it out, in tools/app/app.spec.")
    return files + list(_KEPT.glob(f"{package.name.lower().replace('_', '-')}.txt"))


def gather(entries: Iterable[Entry], folder: Path) -> list[Entry]:
    """Copy the licences of these files into `folder`, and return the entries that put them in the app."""
    owners = {
        Path(str(file.locate())).resolve(): package
        for package in metadata.distributions()
        for file in package.files or ()
    }
    packages, unknown = {}, []
    for _, name, kind in entries:
        if kind == "SYMLINK" or name in (None, "-"):  # The second is a package with no file.
            continue
        source = Path(name).resolve()
        is_ours = source.is_relative_to(_ROOT.resolve()) and "site-packages" not in source.parts
        if package := owners.get(source):
            packages[package.name] = package
        elif not (is_ours or _is_pythons(source)):
            unknown.append(name)
    if unknown:
        raise SystemExit(f"No licence is known for {', '.join(unknown)}. See tools/app/licences.py.")
    packages["pyinstaller"] = metadata.distribution("pyinstaller")  # Its loader is in each executable.
    texts = {f"{each.name}-{each.version}": _texts_of(each) for each in packages.values()} | {
        "tangram-referee": [_ROOT / "LICENSE", _ROOT / "referee/ui/fonts/OFL.txt"],
        "python": [_pythons_licence(), _KEPT / "python.txt"],
    }
    shutil.rmtree(folder, ignore_errors=True)
    for name, files in texts.items():
        (folder / name).mkdir(parents=True)
        for number, file in enumerate(files):
            is_taken = (folder / name / file.name).exists()
            shutil.copyfile(file, folder / name / (f"{number}-{file.name}" if is_taken else file.name))
    return [(str(path.relative_to(folder.parent)), str(path), "DATA") for path in folder.glob("*/*")]
