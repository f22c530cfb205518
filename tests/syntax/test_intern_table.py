from hypothesis import given, strategies as st

from adalyze.syntax.intern_table import InternTable


def intern_object(table, key, secondary_key=0):
    value = table.get(key, secondary_key)
    if value is None:
        table.release_unreferenced()
        value = [key, secondary_key]
        table.add(key, secondary_key, value)
    return value


@given(st.lists(st.tuples(st.integers(1, 5000), st.integers(0, 2)), max_size=50), st.integers(1, 7))
def test_referenced_objects_survive_any_number_of_insertions(held_keys, stride):
    table = InternTable()
    held = {keys: intern_object(table, *keys) for keys in held_keys}
    for key in range(1, 1500 * stride, stride):
        assert intern_object(table, key) == [key, 0]
    assert all(table.get(*keys) is value for keys, value in held.items())


def test_table_shrinks_after_a_peak():
    table = InternTable()
    held = [intern_object(table, key) for key in range(1, 4001)]
    assert len(table.values) > len(held)
    held.clear()
    for key in range(5000, 45_000):
        intern_object(table, key)
    assert len(table.values) < 1500
