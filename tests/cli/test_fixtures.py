"""Each fixture gives exactly its expected lines.

Run as a script, with words to select fixtures by, this lists the differences alone.
"""

import re
import sys
from collections import Counter

import support


def name_of(fixture):
    return str(fixture.relative_to(support.FIXTURES.parent))


def differences(fixture):
    report = support.run_json("diff", fixture / "before", fixture / "after")
    found, wanted = Counter(support.descriptions(report)), Counter(support.expected(fixture))
    lines = [f"missed {line}" for line in (wanted - found).elements()]
    lines += [f"wrong  {line}" for line in (found - wanted).elements()]
    return lines + [f"note   {note}" for note in report["commits"][0]["notes"]]


class Fixtures(support.TestCase):
    """Has a test for each fixture, added below."""

    def check(self, fixture):
        if lines := differences(fixture):
            self.fail("\n".join([name_of(fixture), *lines]))

    def test_space_at_the_ends_of_a_text_blocks_lines_is_no_change(self):
        fixture = support.FIXTURES.parent / "cases/text-block-becomes-constant"
        after = {path: text.replace(b"\n", b" \t\n") for path, text in support.read_files(fixture / "after").items()}
        report = self.diff(support.read_files(fixture / "before"), after)
        self.assertEqual(support.descriptions(report), support.expected(fixture))

    def test_only_a_type_that_means_the_same_is_flagged_as_spelling(self):
        flags = {"cases/nested-type-shortened-by-import": True, "cases/type-variable-renamed": True,
                 "cases/type-variable-renamed/near-miss": None, "refactorings/change-parameter-type": None}
        for name, flag in flags.items():
            fixture = support.FIXTURES.parent / name
            (found,) = support.run_json("diff", fixture / "before", fixture / "after")["commits"][0]["refactorings"]
            self.assertEqual(found.get("spellingOnly"), flag, name)


# A sanitizer also sees all of them in one history, which test_properties.py mines.
for each in support.each_or_some(support.fixtures()):
    setattr(Fixtures, "test_" + re.sub(r"\W", "_", name_of(each)), lambda self, fixture=each: self.check(fixture))


def main(words):
    chosen = [fixture for fixture in support.fixtures() if any(word in name_of(fixture) for word in words or [""])]
    failed = 0
    for fixture in chosen:
        try:
            lines = differences(fixture)
        except AssertionError as error:
            lines = str(error).splitlines()
        if lines:
            failed += 1
            print(name_of(fixture), *lines, sep="\n    ")
    print(f"{len(chosen) - failed} of {len(chosen)} fixtures pass")
    return failed > 0 or not chosen


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
