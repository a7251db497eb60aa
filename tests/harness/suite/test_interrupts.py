"""A signal stops the loop, and breaks none of its tasks."""

import asyncio
import signal

import pytest

from ocx.harness.suite import interrupts


@pytest.fixture(params=[signal.SIGINT, signal.SIGTERM])
def sent(request):
    before = {each: signal.signal(each, signal.default_int_handler) for each in (signal.SIGINT, signal.SIGTERM)}
    interrupts.install()
    yield request.param
    for number, handler in before.items():
        signal.signal(number, handler)


def test_a_task_that_is_running_can_still_be_cancelled(sent):
    async def busy():
        signal.raise_signal(sent)
        await asyncio.Event().wait()

    with asyncio.Runner() as runner:
        task = runner.get_loop().create_task(busy())
        with pytest.raises(KeyboardInterrupt):
            runner.get_loop().run_until_complete(task)
    assert task.cancelled()


def test_a_second_signal_does_not_wait_for_the_loop(sent):
    async def stuck():
        signal.raise_signal(sent)
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(sent)

    with asyncio.Runner() as runner:
        task = runner.get_loop().create_task(stuck())
        with pytest.raises(KeyboardInterrupt):
            runner.get_loop().run_until_complete(task)
    assert task.exception() is None


def test_outside_the_loop_it_is_raised_at_once(sent):
    with pytest.raises(KeyboardInterrupt):
        signal.raise_signal(sent)
