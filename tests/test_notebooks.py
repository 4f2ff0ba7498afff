import subprocess
import sys

import nbformat
import pytest

from tests.execute_notebooks import NOTEBOOKS, ROOT, copy_with_its_folder

every_notebook = pytest.mark.parametrize(
    "path", NOTEBOOKS, ids=lambda path: path.relative_to(ROOT).as_posix()
)


def assert_passes_strict_nbval(path):
    command = [sys.executable, "-m", "pytest", "-q", "--nbval", "--nbval-current-env", path.name]
    run = subprocess.run(command, cwd=path.parent, capture_output=True, text=True)
    report = "\n".join(line[:300] for line in (run.stdout + run.stderr).splitlines())
    assert run.returncode == 0, report


@every_notebook
def test_a_notebook_gives_the_outputs_that_it_shows(path, tmp_path):
    assert_passes_strict_nbval(copy_with_its_folder(path, tmp_path))


@every_notebook
def test_a_notebook_is_saved_executed_with_no_widget_state_or_warning(path):
    notebook = nbformat.read(path, as_version=4)
    assert set(notebook.metadata) == {"kernelspec", "language_info"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            unexecuted = "unexecuted" in cell.metadata.get("tags", ())
            assert (cell.execution_count is None) == unexecuted, cell.source
            assert all(output.get("name") != "stderr" for output in cell.outputs), cell.source
