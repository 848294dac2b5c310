"""The tests need a running Lastro, which `./lastro test` starts. Its models `mock` and `chat` are a mock provider."""

import os
from uuid import uuid4

import httpx
import pytest

from lastro import Lastro


@pytest.fixture(scope="session")
def admin():
    headers = {"Authorization": f"Bearer {os.environ['LASTRO_ADMIN_KEY']}"}
    with httpx.Client(base_url=os.environ["LASTRO_URL"], headers=headers, timeout=60) as client:
        yield client


@pytest.fixture
def collection(admin):
    name = f"python.{uuid4()}"
    admin.put(f"/v1/collections/{name}", json={"model": "mock"}).raise_for_status()
    return name


@pytest.fixture
def key(admin):
    return admin.post("/v1/keys", json={"tenant": "São Paulo", "roles": ["read", "write"]}).json()["key"]


@pytest.fixture
def lastro(key, collection):
    with Lastro(key=key, collection=collection) as client:
        yield client
