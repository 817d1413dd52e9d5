from pathlib import Path

import nbclient
import nbformat


def test_the_example_runs_and_shows_its_figure_and_tables(tmp_path):
    notebook = nbformat.read(Path(__file__).parents[2] / "examples" / "notebook.ipynb", 4)
    nbclient.execute(notebook, cwd=tmp_path, startup_timeout=300)
    shown = {kind for cell in notebook.cells for output in cell.get("outputs", []) for kind in output.get("data", {})}
    assert {"image/png", "text/html"} <= shown
    assert "package churn" in (tmp_path / "churn.go").read_text()
