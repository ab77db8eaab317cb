"""RefactoringMiner's command lines."""

import json

from histories import PATH, RENAME, TestCase, branched, java, renamed, shas
from support import descriptions, run


class PeerCommandLine(TestCase):
    def setUp(self):
        super().setUp()
        self.source = self.repo()
        self.ids = branched(self.source)
        self.report = self.tmp / "out.txt"

    def call(self, mode, *operands, source=None, **options):
        run(mode, source or self.source, *operands, "-json", self.report, **options)
        return json.loads(self.report.read_text())

    def mined(self, *arguments, **options):
        names = {sha: name for name, sha in self.ids.items()}
        return [names[sha] for sha in shas(self.call(*arguments, **options))]

    def test_it_writes_the_peers_fields_and_no_others(self):
        report = self.call("-c", self.ids["main"])
        self.assertEqual(list(report), ["commits"])
        (commit,) = report["commits"]
        self.assertEqual(list(commit), ["repository", "sha1", "url", "refactorings"])
        (found,) = commit["refactorings"]
        self.assertEqual(list(found), ["type", "description", "leftSideLocations", "rightSideLocations"])
        self.assertEqual(found["description"], RENAME)
        self.assertEqual(list(found["leftSideLocations"][0]), [
            "filePath", "startLine", "endLine", "startColumn", "endColumn", "codeElementType", "description",
            "codeElement"])
        self.assertEqual(json.loads(run("-c", self.source, self.ids["main"]).stdout), report)

    def test_a_root_has_no_refactorings_and_a_merge_takes_the_chosen_parent(self):
        self.assertEqual(self.call("-c", self.ids["root"])["commits"][0]["refactorings"], [])
        self.assertEqual(descriptions(self.call("-c", self.ids["merge"])), [renamed("total", "weight", "Box")])
        self.assertEqual(descriptions(self.call("-c", self.ids["merge"], "--parent-index", 1)), [RENAME])
        self.refused("-c", self.source, self.ids["merge"], "--parent-index", 2, naming="no parent with index 2")

    def test_a_is_newest_first_without_merges_and_roots(self):
        self.source.git("switch", "-q", "topic")
        self.ids["extra"] = self.source.commit()
        self.source.git("switch", "-q", "main")
        self.assertEqual(self.mined("-a", "main"), ["last", "main", "side"])
        self.assertEqual(self.mined("-a"), ["extra", "last", "main", "side"])
        self.source.git("clone", "-q", ".", self.tmp / "clone")
        self.assertEqual(self.mined("-a", "topic", source=self.tmp / "clone"), ["extra", "side"])

    def test_between_is_oldest_first_and_includes_a_start_that_is_a_sha(self):
        self.source.git("tag", "-a", "-m", "One", "v1", self.ids["side"])
        self.source.git("tag", "v2", self.ids["last"])
        self.assertEqual(self.mined("-bt", "v1", "v2"), ["main", "last"])
        self.assertEqual(self.mined("-bc", "v1", "v2"), ["main", "last"])
        self.assertEqual(self.mined("-bc", self.ids["side"], self.ids["last"]), ["side", "main", "last"])
        self.assertEqual(self.mined("-bc", self.ids["root"], self.ids["last"]), ["side", "main", "last"])

    def test_a_start_that_is_a_merge_brings_its_branch(self):
        self.assertEqual(self.mined("-bc", self.ids["merge"], self.ids["last"]), ["side", "last"])

    def test_flags_ignore_letter_case(self):
        run("-Bc", self.source, self.ids["main"], self.ids["main"], "-JSON", self.report)
        self.assertEqual(shas(json.loads(self.report.read_text())), [self.ids["main"]])
        self.assertEqual(self.mined("-A"), self.mined("-a"))

    def test_markup_links_each_side_at_a_known_host(self):
        self.source.git("remote", "add", "origin", "https://github.com/acme/shop.git")
        (found,) = self.call("-c", self.ids["main"])["commits"][0]["refactorings"]
        old, new = (f"https://github.com/acme/shop/blob/{self.ids[name]}/{PATH}#L6" for name in ("root", "main"))
        self.assertEqual(found["markup"], f"**Rename Method** [public total() : int]({old}) renamed to "
                                          f"[public sum() : int]({new}) in class shop.Cart")

    def test_failures_are_not_silent(self):
        self.refused("-c", self.source, "nowhere", "-json", self.report, naming="nowhere")
        self.refused("-a", self.source, "nowhere", "-json", self.report, naming="'nowhere'")
        self.refused("-a", self.source, "-json", self.tmp / "absent" / "a.json", naming="cannot write")
        self.assertFalse(self.report.exists())

        blob = self.source.git("hash-object", "--stdin", input=java("amount"))
        (self.source.path / ".git" / "objects" / blob[:2] / blob[2:]).unlink()
        self.assertEqual(self.mined("-a", status=3), ["main", "side"])
        self.assertIn(f"commit {self.ids['last']} failed", run("-a", self.source, status=3).stderr)
