"""For PyInstaller: one folder, with a windowed executable and a command that share its libraries."""

import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_dynamic_libs, collect_submodules, copy_metadata

from referee import __version__
from referee.desktop.program import APP_NAME, COMMAND_NAME
from tools.app import licences

ROOT, WORK = Path(SPECPATH).parents[1], Path(workpath)
ICON = str(WORK.parent / "icon.png")
# pillow-heif's wheel and readline are GPL. The rest are reached only by imports that never run.
LEFT_OUT = (
    "pillow_heif _pillow_heif readline curses _curses _uuid tkinter _tkinter setuptools pkg_resources "
    "_distutils_hack pytest hypothesis mypy torch onnx scipy matplotlib lxml yaml IPython pythonwin win32ui"
).split()
# Every Linux has its own, and a newer graphics driver would not load beside an older one.
FROM_THE_SYSTEM = re.compile(r"lib(stdc\+\+|gcc_s)\.so")
# Prism finds its extension by a path of its own, which PyInstaller cannot follow.
NATIVE = ["*.dll", "*.pyd", "*.dylib", "*.so"]

own_files = [path for path in (ROOT / "referee").rglob("*") if path.is_file() and path.suffix != ".pyc"]
found = Analysis(
    [str(ROOT / "tools/app/entry.py")],
    pathex=[str(ROOT)],
    binaries=[] if sys.platform == "linux" else collect_dynamic_libs("prism", search_patterns=NATIVE),
    datas=[
        *((str(path), str(path.parent.relative_to(ROOT))) for path in own_files if path.suffix != ".py"),
        *((str(ROOT / name), f"referee/data/{name}") for name in ("cards", "calibration", "sample_footage")),
        *copy_metadata("uniseg"),
    ],
    hiddenimports=[
        "_cffi_backend",
        *(
            ".".join(path.relative_to(ROOT).with_suffix("").parts)
            for path in own_files
            if path.suffix == ".py" and not path.stem.startswith("__")
        ),
        *(name for package in ("chardet", "msgspec", "uharfbuzz", "wakepy") for name in collect_submodules(package)),
    ],
    excludes=LEFT_OUT,
    # The LGPL asks that these can be replaced, so they stay plain files.
    module_collection_mode=dict.fromkeys(("bidi", "fpdf", "pygame"), "py"),
)
found.binaries = [each for each in found.binaries if not FROM_THE_SYSTEM.match(each[0])]
found.datas += licences.gather([*found.pure, *found.binaries, *found.datas], WORK / "licences")

modules = PYZ(found.pure)
executables = [
    EXE(
        modules,
        found.scripts,
        exclude_binaries=True,
        name=name,
        console=name == COMMAND_NAME,
        icon=None if sys.platform == "linux" else ICON,
        upx=False,
    )
    for name in (COMMAND_NAME, APP_NAME)
]
folder = COLLECT(*executables, found.binaries, found.datas, name=APP_NAME, upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{APP_NAME}.app",
        icon=ICON,
        bundle_identifier="local.tangram-referee.app",
        version=__version__,
        info_plist={
            "CFBundleExecutable": APP_NAME,
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "NSCameraUsageDescription": "The camera watches the table, to see who finishes first.",
            "NSMicrophoneUsageDescription": "The microphone can hear the players' calls.",
            "NSLocalNetworkUsageDescription": "A phone on your Wi-Fi can be the camera.",
        },
    )
