"""The real mistral-common, which scripts/fetch_test_tokenizers.py installs apart from .venv."""

import functools
import importlib
import sys
from unittest import mock

import pytest

from scripts.fetch_test_tokenizers import MISTRAL_COMMON

TEKKEN_MODULE = "mistral_common.tokens.tokenizers.tekken"


@functools.cache
def tekken_module():
    if not MISTRAL_COMMON.is_dir():
        pytest.skip("mistral-common is not here. Run scripts/fetch_test_tokenizers.py.")
    with mock.patch.object(sys, "path", [*sys.path, str(MISTRAL_COMMON)]):
        module = importlib.import_module(TEKKEN_MODULE)
    # transformers would behave differently if it found these.
    for name in [name for name in sys.modules if name.partition(".")[0] in ("mistral_common", "PIL")]:
        if sys.modules[name].__spec__.origin.startswith(str(MISTRAL_COMMON)):
            del sys.modules[name]
    return module


def tekkenizer(path):
    return tekken_module().Tekkenizer.from_file(path)
