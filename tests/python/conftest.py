import pytest

import sheaf


@pytest.fixture
def engine():
    with sheaf.Engine() as opened:
        yield opened


@pytest.fixture
def store(tmp_path):
    return tmp_path / "store"
