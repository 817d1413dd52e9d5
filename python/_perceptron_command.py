"""Starts the command that the package holds. It stands outside the package, whose imports take a second."""

import os
import sys

PROGRAM = os.path.join(os.path.dirname(os.path.abspath(__file__)), "perceptron", "bin", "perceptron")


def main() -> None:
    if sys.platform == "win32":  # There exec would return to the shell at once.
        import subprocess

        sys.exit(subprocess.call([PROGRAM + ".exe", *sys.argv[1:]]))
    os.execv(PROGRAM, ["perceptron", *sys.argv[1:]])
