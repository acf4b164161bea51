import json

from scripts.build_character_classes import build
from tokstudio.utils import paths


def test_every_code_point_has_the_classes_that_the_installed_library_gives_it():
    assert json.loads(paths.resource("character-classes.json").read_bytes()) == build()
