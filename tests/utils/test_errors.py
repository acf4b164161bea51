import pickle

from tokstudio import TokstudioError


def test_an_error_with_braces_in_its_values_can_cross_processes():
    error = pickle.loads(pickle.dumps(TokstudioError("Cannot read {path}.", path="{a}.txt")))
    assert str(error) == str(error.message) == "Cannot read {a}.txt."
