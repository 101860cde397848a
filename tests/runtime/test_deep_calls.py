import pytest

from printkit.runtime.deep_calls import in_one_block


def test_calls_at_any_depth_take_no_new_memory_from_the_system():
    resource = pytest.importorskip("resource")

    def descend(depth):
        for _ in range(1000):
            (lambda: None)()
        return depth and descend(depth - 1)

    before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
    assert in_one_block(descend, 600) == 0
    assert resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before < 500
