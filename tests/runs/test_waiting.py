import signal
import threading
from concurrent.futures import Future

import pytest

from pytest_longwof.runs.dispatcher import awaited


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs POSIX signals")
def test_a_ctrl_c_that_reaches_another_thread_ends_the_wait():
    future = Future()
    rescue = threading.Timer(20, future.set_result, ["never interrupted"])
    rescue.start()
    threading.Timer(0.2, signal.pthread_kill, [rescue.ident, signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        awaited(future)
    rescue.cancel()
    assert not future.done()
