"""Reports, baselines and corpora past a limit are refused with its name, within a memory cap."""

import resource

import sample_reports
import support
from sample_reports import as_lines, commit, report

MEMORY_CAP = 500 << 20
DENSE = "[" + "{}," * 7_000_000 + "{}]"


def cap_memory():
    if not support.SANITIZER:
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))


class InputLimits(sample_reports.TestCase):
    def refused(self, cause, *arguments):
        self.assertRegex(support.run(*arguments, status=2, preexec_fn=cap_memory).stderr, cause)

    def file(self, name, text, size=None):
        """With a size, the rest of it is a hole."""
        with (self.tmp / name).open("w") as out:
            out.write(text)
            out.truncate(size)
        return self.tmp / name

    def test_a_report_of_little_but_brackets(self):
        text = as_lines(report("shop", [commit(1), commit(2, more="DENSE")])).replace('"DENSE"', DENSE)
        dense, good = self.file("dense.jsonl", text), self.save(report("shop", [commit(1)]))
        for command in ("types",), ("site", "-o", self.tmp / "site"), ("compare", good, "--baseline"):
            with self.subTest(command=command[0]):
                self.refused("dense.jsonl.* line 3: it has more values than the limit", *command, dense)

    def test_a_baseline_of_little_but_brackets(self):
        good, dense = self.save(report("shop", [commit(1)])), self.file("dense.json", f'{{"projects": {DENSE}}}')
        self.refused("more values than the limit", "compare", good, "--baseline", dense)

    def test_saved_counts(self):
        good, large = self.save(report("shop", [commit(1)])), self.file("large.json", '{"projects": []}', 65 << 20)
        self.refused("limit of 64 MiB for saved counts", "compare", good, "--baseline", large)

    def test_the_fields_of_a_header_count_together(self):
        fields = "".join(f'"{number}": {DENSE[:300_000]}],' for number in range(70))
        self.refused("more values than the limit", "types", self.file("r.json", "{" + fields + '"commits": []}'))

    def test_commits_count_one_by_one(self):
        many = report("shop", [commit(number, more=[[]] * 100_000) for number in range(1, 12)])
        self.assertEqual(support.run_json("compare", self.save(many))["projects"][0]["commits"], 11)

    def test_a_report_to_resume(self):
        repo = self.repo()
        repo.commit()
        self.refused("line 1: it has more values", "mine", repo, "--resume", "-o", self.file("r.jsonl", DENSE + "\n"))

    def test_a_text_without_end(self):
        self.refused("limit of 64 MiB", "types", self.file("r.json", '{"commits": [{"message": "', 600 << 20))

    def test_a_row_of_a_corpus(self):
        self.refused("line 2: .* limit of 32 MiB", "similar", self.file("long.jsonl", '\n{"text": "', 600 << 20))
        self.refused("line 1: it has more values", "similar", self.file("dense.jsonl", DENSE))

    def test_a_named_java_file_and_a_query(self):
        large = self.file("Large.java", "class Large {", 600 << 20)
        self.refused("Large.java.*limit", "similar", large)
        self.refused("Large.java.*limit", "similar", self.folder("empty", {"A.java": ""}), "--query", large)
