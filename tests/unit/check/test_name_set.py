import pytest
from hypothesis import given
from hypothesis import strategies as st

from droidbuild.check import name_set
from droidbuild.check.name_set import NameSet, pack_names

NAMES = st.sets(st.text("ab_é", max_size=4))


@given(NAMES, NAMES, st.sampled_from([1, 8, 4000]))
def test_agrees_with_a_set_whether_it_searches_or_hashes(names, others, bytes_per_search):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(name_set, "_BYTES_PER_SEARCH", bytes_per_search)
        packed = NameSet(pack_names(names))
    assert {name for name in sorted(names | others) if name in packed} == names
    assert (set(packed), len(packed)) == (names, len(names))
