"""Lets pip build the wheel, or the source archive, from a clone or from that archive (PEP 517)."""

import subprocess
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    return _release("-wheel", wheel_directory)


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    return _release("-sdist", sdist_directory)


def _release(flag: str, folder: str) -> str:
    releaser = ["go", "run", "-C", str(CHECKOUT / "tools"), "./releaser"]
    command = [*releaser, "-root", str(CHECKOUT), "-o", str(Path(folder).resolve()), flag]
    written = subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    return Path(written.strip()).name
