import re
import shutil
import subprocess
import sys
from pathlib import Path

import perceptron

ROOT = Path(__file__).parents[2]


def test_the_example_prints_what_its_comment_says(tmp_path):
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    shown = re.search(r"^print.*# (.*)$", example, re.MULTILINE)[1]
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    done = subprocess.run([sys.executable, "-c", example], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == shown + "\n", done.stderr
    assert perceptron.load(tmp_path / "churn.json").classes_.tolist() == ["no", "yes"]
