from tokstudio.cli.app import run
from tokstudio.corpus.samples import SAMPLES


def test_the_samples_can_be_written_twice(tmp_path):
    for _ in range(2):
        assert run(["sample", "-o", str(tmp_path / "samples")]) == 0
    assert (tmp_path / "samples" / "chinese.txt").read_bytes().decode() == SAMPLES["chinese"].read()
    assert len(list((tmp_path / "samples" / "languages").iterdir())) == 10


def test_a_file_of_the_users_is_not_replaced(tmp_path, capsys):
    (tmp_path / "chinese.txt").write_bytes(b"mine")
    assert run(["sample", "-o", str(tmp_path)]) == 1
    assert "chinese.txt already holds another text" in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"mine"]
