from dataclasses import replace

from stavrolexo.client.computer.warmup import warm_up
from stavrolexo.client.storage.settings import Settings
from stavrolexo.client.words.wordlists import import_words


def test_the_tables_are_built_once_and_a_failure_is_not_remembered_as_done(home, tmp_path):
    settings = Settings(tiles="en", words="few")
    assert warm_up(settings)  # There is no such list yet.
    (tmp_path / "few.txt").write_text("cat\ndog\n")
    import_words(tmp_path / "few.txt", "few")
    assert warm_up(settings)
    assert len(list((home / "cache").glob("words-*.bin"))) == 1
    assert not warm_up(settings)
    assert not warm_up(replace(settings, name="Anna"))
