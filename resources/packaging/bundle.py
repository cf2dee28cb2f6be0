"""What both installers hold: the product, ready to run on a computer with no Python."""

from pathlib import Path

import licences
from runtime import PYTHON, WINDOWS, Runtime
from trimming import extension_folder, trim


def fill(runtime: Runtime, scratch: Path, final_folder: str | None = None) -> None:
    runtime.add_python(final_folder)
    runtime.add_product(scratch)
    components = licences.components(runtime)
    trim(runtime)
    licences.write(components, runtime.folder / "licences")
    if windows := runtime.system is WINDOWS:
        # comtypes would make this when first imported, and the uninstaller would not know it.
        (generated := runtime.packages / "comtypes/gen").mkdir(exist_ok=True)
        (generated / "__init__.py").touch()
    runtime.compile()
    name = f"python{PYTHON.replace('.', '')}" if windows else f"bin/python{PYTHON}"
    runtime.isolate(name, extension_folder(runtime))
