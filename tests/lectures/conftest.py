import pytest

pytest.register_assert_rewrite("tests.lectures.standards")


@pytest.fixture(scope="module")
def name(request):
    """test_01_scores.py tests the lecture 01_scores."""
    return request.path.stem.removeprefix("test_")


@pytest.fixture(scope="module")
def finished_lecture(name):
    from .harness import run_lecture

    return run_lecture(name)


@pytest.fixture
def nb(finished_lecture):
    """The lecture's variables once it has run, with `nb.explorers` at their starting values."""
    moved = [(explorer, explorer.values) for explorer in finished_lecture.explorers]
    yield finished_lecture
    for explorer, start in moved:
        if explorer.values != start:
            explorer.reset()
