"""Makes a plain `pytest --nbval notebooks` strict about everything except image bytes."""

from pathlib import Path

import pytest


def pytest_configure(config):
    config.addinivalue_line("markers", "gpt2: needs the GPT-2 weights, a 548 MB download")
    config.option.nbval_current_env = not config.option.nbval_kernel_name
    if config.option.nbval_sanitize_with is None:
        config.option.nbval_sanitize_with = str(Path(__file__).with_name("nbval.cfg"))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.path.name.startswith("12_"):
            item.add_marker("gpt2")
            if not config.option.markexpr:
                item.add_marker(pytest.mark.skip(reason="downloads GPT-2; ask with -m gpt2"))
