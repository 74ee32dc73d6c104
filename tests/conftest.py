import pytest
from hypothesis import settings

import upswing
from upswing.fuse.native import WasmtimeEngine

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def engine():
    return WasmtimeEngine(2)


@pytest.fixture(scope="session")
def champion():
    return upswing.load("double")
