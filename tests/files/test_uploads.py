import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import limits
from bot.errors import Refusal
from bot.files import check_size
from tests.files.uploading import DEGREE_CSV, SAMPLES, refusal, upload

UNREADABLE = "can't be read as text"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), UNREADABLE),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0" + bytes(range(256)), UNREADABLE),
        (b"%PDF-1.7\n" + bytes(range(256)), UNREADABLE),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100), UNREADABLE),
        (b"\xef\xbb\xbfName\nZo\xeb\n", UNREADABLE),
    ],
    ids=["empty", "blank", "png", "jpeg", "pdf", "xls", "mixed encodings"],
)
def test_files_that_are_no_table(data, cause):
    assert cause in refusal(data)


def test_the_limit_on_size():
    check_size(limits.UPLOAD_BYTES)
    assert "at most 8 MiB" in refusal(bytes(limits.UPLOAD_BYTES + 1))


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(
    st.integers(0, len(DEGREE_CSV)),
    st.binary(max_size=6) | st.text(",;\t\r\n\"'\\\0-1a", max_size=8).map(str.encode),
    st.sampled_from(["flux", "degree", "effort"]),
)
def test_a_damaged_file_gives_a_party_or_a_refusal(position, damage, system):
    clean = DEGREE_CSV.encode()
    with suppress(Refusal):
        assert upload(clean[:position] + damage + clean[position:], system)


def test_the_readers_libraries_wait_for_an_upload():
    code = "import sys, bot.files; print({'chardet', 'clevercsv', 'openpyxl'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=SAMPLES.parents[1]).strip() == b"set()"
