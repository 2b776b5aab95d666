import pytest

from .classes import Class


@pytest.fixture
def start(tmp_path):
    """Starts a room on loopback, and stops it afterwards."""
    started = []

    def one(*arguments, **options):
        started.append(Class(*arguments, **{"folder": tmp_path / "class", **options}))
        return started[-1]

    yield one
    for each in started:
        each.dismiss()
