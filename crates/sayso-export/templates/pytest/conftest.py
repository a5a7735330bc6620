import os
from typing import Any

import pytest
from playwright.sync_api import BrowserContext

from sayso import SETTINGS, App


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args: dict[str, Any]) -> dict[str, Any]:
    shown = {"headless": False} if os.environ.get("HEADED") else {}
    return {**browser_type_launch_args, **shown, "executable_path": os.environ.get("BROWSER_PATH") or None}


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args: dict[str, Any]) -> dict[str, Any]:
    return {"viewport": SETTINGS["viewport"], **browser_context_args}


@pytest.fixture
def app(context: BrowserContext) -> App:
    return App(context)
