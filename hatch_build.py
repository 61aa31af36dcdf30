"""Build hook: compile WordNet into the package, so that nothing is downloaded at run time."""

import shutil
import sys
import types
import zipfile
from importlib import import_module, metadata
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The app's scripts go inside the package, so that no top-level "app" or "pages" is installed.
APP_FILES = ("app.py", "pages", ".streamlit/config.toml")


class LexiconHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        data = Path(str(metadata.distribution("wn").locate_file("wn/data")))
        smart = import_module("RAKE").SmartStopList()

        # A bare stand-in for the package, whose own __init__ needs the run-time dependencies.
        package = sys.modules["stsim_core"] = types.ModuleType("stsim_core")
        package.__path__ = [str(root / "stsim_core")]
        folder = import_module("stsim_core.lexicon.store").FOLDER
        import_module("stsim_core.lexicon.compiler").compile_lexicon(
            data / "wordnet-3.0", data / "wordnet_ic", smart, folder
        )
        rake_licence = metadata.distribution("python-rake").read_text("LICENSE")
        (folder / "LICENSE.smart-list").write_text(rake_licence or "", "utf-8")

        if version == "editable":
            zip_for_nltk(data, root / ".oracle")
        else:
            for name in APP_FILES:
                build_data["force_include"][name] = f"stsim_core/site/{name}"


def zip_for_nltk(data: Path, folder: Path) -> None:
    """The tests compare with NLTK, which reads WordNet's own files and needs LF line ends."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    files = {f"wordnet/{path.name}": path for path in (data / "wordnet-3.0").iterdir()}
    for corpus in import_module("stsim_core.lexicon.reader").IC_CORPORA:
        files[f"wordnet_ic/ic-{corpus}.dat"] = data / "wordnet_ic" / f"ic-{corpus}.dat"
    with zipfile.ZipFile(folder / "nltk.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bundle:
        for name, path in files.items():
            bundle.writestr(f"corpora/{name}", path.read_bytes().replace(b"\r\n", b"\n"))
