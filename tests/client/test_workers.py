import time

import pytest

from stavrolexo.client.workers import Worker


def echo(pipe):
    pipe.send(pipe.recv())


def test_a_worker_answers():
    worker = Worker(echo)
    worker.pipe.send("hello")
    assert worker.pipe.recv() == "hello"
    worker.stop()


def poll_until_news(pipe):
    while not pipe.poll():
        time.sleep(0.01)
    pipe.recv()


@pytest.mark.parametrize(
    "use", [lambda pipe: pipe.recv(), lambda pipe: pipe.send(bytes(1 << 20)), poll_until_news]
)
def test_nothing_waits_on_a_worker_that_was_ended_as_it_started(use):
    worker = Worker(echo)
    worker.kill()
    with pytest.raises((EOFError, OSError)):
        use(worker.pipe)
    worker.stop()
