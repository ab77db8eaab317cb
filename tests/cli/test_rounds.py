"""One wide change is matched on several threads, which must not matter."""

import json
import re

import support


def all_fixtures(side):
    """Every fixture in one tree, each in a folder and a package of its own."""
    files = {}
    for number, fixture in enumerate(support.fixtures()):
        for path, text in support.read_files(fixture / side).items():
            own = re.sub(rb"^(package|import) (?!static|java)", rb"\1 p%d." % number, text, flags=re.MULTILINE)
            files[f"{number}/{path}"] = own
    return files


class Rounds(support.TestCase):
    def test_jobs_that_unpack_one_commit_together_change_no_byte(self):
        repo = self.repo()
        for side in "before", "after":
            repo.commit(all_fixtures(side))
        repo.git("repack", "-adq")
        one, several = (support.run("show", repo, "HEAD", "--format", "json", "--jobs", jobs).stdout for jobs in (1, 5))
        self.assertEqual(one, several)
        self.assertGreater(len(support.descriptions(json.loads(one))), 100)

    def test_jobs_change_no_byte_of_a_wide_diff_at_any_work_limit(self):
        sides = [self.folder(side, all_fixtures(side)) for side in ("before", "after")]
        statuses = set()
        for work in 20_000, 150_000, 400_000, 400_000_000:
            with self.subTest(work=work):
                one, several = (support.run("diff", *sides, "--format", "json", "--max-work", work, "--jobs", jobs).stdout
                                for jobs in (1, 5))
                self.assertEqual(one, several)
                statuses.add(json.loads(one)["commits"][0]["status"])
        self.assertEqual(statuses, {"partial", "complete"})
        self.assertGreater(len(support.descriptions(json.loads(one))), 100)
