"""Changes that look like refactorings and that only a fine point of Java tells from one.

The cases are in check_semantics/, with blank lines between them. Each starts with `listed:` or `pure:` and its name. Its
indented lines are the body of the class Shop, with [-old-] and {+new+} text as in `git diff --word-diff`. Other lines:

    file: NAME       the indented lines that follow are another file, as in `Page` or `web/Page`
    allow: TYPE      is allowed, and the case is then only tried forwards
    beside a rename  the change also renames a method, which lets harmless edits pass
"""

import re
from pathlib import Path, PurePosixPath

from check_cases import CheckCase
from check_proofs import RENAMED
from check_rewrites import shop
from support import each_or_some

CHANGES = re.compile(r"\[-(.*?)-\]|\{\+(.*?)\+\}", re.DOTALL)


def version(text, index):
    return CHANGES.sub(lambda match: match[index + 1] or "", text)


def side(lines, index):
    name, texts = "Shop", {"Shop": RENAMED[index] if "beside a rename" in lines else ""}
    for line in lines:
        if line.startswith("file: "):
            name = version(line.removeprefix("file: "), index)
            texts[name] = "import java.util.*;"
        elif line.startswith(" "):
            texts[name] += " " + line.strip()
    project = shop(version(texts.pop("Shop"), index))
    for name, text in texts.items():
        path = PurePosixPath("shop", name if "." in name else f"{name}.java")
        project[str(path)] = f"package {'.'.join(path.parent.parts)};\n{version(text, index)}\n"
    return project


def cases(verdict):
    for path in sorted(Path(__file__).with_name("check_semantics").glob("*.txt")):
        for text in path.read_text().split("\n\n"):
            title, *lines = text.splitlines()
            options = [f"--allow={line.removeprefix('allow: ')}" for line in lines if line.startswith("allow: ")]
            if title.startswith(verdict):
                yield title, side(lines, 0), side(lines, 1), options


class Semantics(CheckCase):
    def test_a_change_of_behaviour_is_listed(self):
        for title, before, after, options in each_or_some(cases("listed:")):
            with self.subTest(title):
                for sides in [(before, after)] + ([] if options else [(after, before)]):
                    kinds = {change["kind"] for change in self.check(*sides, *options)}
                    self.assertTrue(kinds and "unparsed" not in kinds)

    def test_its_harmless_neighbour_passes(self):
        for title, before, after, options in each_or_some(cases("pure:")):
            with self.subTest(title):
                self.assertEqual(self.check(before, after, *options), [])
