import shutil

import pytest

from lecture_lib.locations import NOTEBOOKS

from .lab import Notebook, chromium, jupyterlab


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """A copy of the notebooks, so that saving changes nothing in the clone."""
    return shutil.copytree(NOTEBOOKS, tmp_path_factory.mktemp("course") / "notebooks")


@pytest.fixture(scope="module")
def server(served, tmp_path_factory):
    with jupyterlab(served, tmp_path_factory.mktemp("jupyter")) as server:
        yield server


@pytest.fixture
def open_notebook(browser, server):
    opened = []

    def open_notebook(path, **options):
        opened.append(Notebook(browser, server, path, **options))
        return opened[-1]

    yield open_notebook
    for notebook in opened:
        if not notebook.page.is_closed():
            notebook.close()
