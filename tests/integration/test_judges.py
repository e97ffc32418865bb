from tests.support.books import chinese_book


def test_a_judge_whose_calls_fail_is_named_with_the_cause(wavebook, book, provider, knobs):
    book.write_text(chinese_book("judges", paragraphs=4), "utf-8")
    knobs.write_text("chunker: {target_output_tokens: 100}\ncalls: {attempts: 1}")
    failures = iter([(500, "the judge is asleep")])
    provider.intercept = lambda seen: seen.kind == "judge" and next(failures, None)
    judges = ["--judge", "custom:one", "--judge", "custom:two"]
    options = [*provider.options, *judges, "--config", knobs, "--chapters", "1", "--budget", "5"]
    result = wavebook("experiment", "q4b", book, "--to", "ru", *options, "--yes")
    assert result.status == 0
    (line,) = (line for line in result.err.splitlines() if "failed to vote" in line)
    assert "the judge is asleep" in line
