import pytest


@pytest.fixture
def suite(pytester):
    pytester.makepyfile(
        """
        import pytest

        @pytest.mark.needs("no-such-browser")
        def test_without(): ...

        @pytest.mark.needs("no-such-shell", "sh")
        def test_with(): ...
        """
    )
    return lambda: pytester.runpytest("-p", "tests.programs")


def test_a_missing_program_is_named_at_the_end(suite, monkeypatch):
    monkeypatch.delenv("CI", raising=False)
    result = suite()
    assert result.parseoutcomes() == {"passed": 1, "skipped": 1}
    result.stdout.fnmatch_lines(["Left out for want of no-such-browser: *.py::test_*"])


def test_in_ci_a_missing_program_is_a_failure(suite, monkeypatch):
    monkeypatch.setenv("CI", "true")
    assert suite().parseoutcomes() == {"passed": 1, "errors": 1}
