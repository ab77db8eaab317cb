"""Reports and other files that end in .gz or .zst."""

import gzip
import json
import subprocess

from histories import TestCase, branched, java, line, long_line
from support import each_or_some, run


def zstd(data, *options):
    return subprocess.run(["zstd", "-qc", *options], input=data, capture_output=True, check=True).stdout


PACK = {".gz": gzip.compress, ".zst": zstd}
UNPACK = {".gz": gzip.decompress, ".zst": lambda data: zstd(data, "-d")}


class Compressed(TestCase):
    def setUp(self):
        super().setUp()
        self.source = self.repo()
        self.ids = branched(self.source)

    def plain(self, *options, format="jsonl"):
        return run("mine", self.source, "--format", format, *options).stdout.encode()

    def test_check_accepts_what_it_wrote(self):
        sides = [self.folder(name, {"A.java": f"class A {{ int {name}; long n = {len(name)}; }}"}) for name in ("a", "bb")]
        saved = self.tmp / "reviewed.json.gz"
        run("check", *sides, "-o", saved, status=1)
        run("check", *sides, "--accept", saved)
        ids = [entry["id"] for entry in json.loads(gzip.decompress(saved.read_bytes()))["unexplained"]]
        for form in ("[{}] as it is shown\n", "{}: a note\n"):
            run("check", *sides, "--accept", "-", input="".join(map(form.format, ids)))

    def test_the_name_gives_the_format_and_the_compression(self):
        for extension, unpack in UNPACK.items():
            for format in ("json", "jsonl", "csv"):
                path = self.tmp / f"report.{format}{extension}"
                for _ in ("new", "replaced"):
                    run("mine", self.source, "-o", path)
                    self.assertEqual(unpack(path.read_bytes()), self.plain(format=format))
            empty = self.tmp / f"none.jsonl{extension}"
            run("types", self.tmp / f"report.json{extension}", "-o", empty)
            self.assertEqual(unpack(empty.read_bytes()), b"")
            self.assertNotEqual(empty.read_bytes(), b"")

    def test_a_name_that_promises_another_compression_is_refused(self):
        self.refused("mine", self.source, "-o", self.tmp / "report.jsonl.xz", naming=".gz or .zst")

    def test_a_name_gets_json_unless_it_promises_another_format(self):
        self.refused("mine", self.source, "-o", self.tmp / "report.XLSX.gz", naming="--format")
        for name, *options in ["tmp.Xq3"], ["report"], ["report.tsv", "--format", "json"]:
            run("mine", self.source, "-o", self.tmp / name, *options)
            self.assertEqual((self.tmp / name).read_text(), run("mine", self.source).stdout)

    def test_every_reader_takes_them_from_a_file_or_a_pipe(self):
        plain = self.folder("plain", {"r.jsonl": self.plain()}) / "r.jsonl"
        for extension, pack in PACK.items():
            path = self.tmp / f"r.jsonl{extension}"
            path.write_bytes(pack(plain.read_bytes()))
            for command in (["types"], ["mappings"], ["compare", "--format=csv"], ["export", "--table=locations"]):
                expected = run(*command, plain).stdout
                self.assertEqual(run(*command, path).stdout, expected)
                piped = run(*command, "-", input=path.read_bytes(), encoding=None)
                self.assertEqual(piped.stdout.decode(), expected)
            saved = self.tmp / f"counts.json{extension}"
            run("compare", path, "-o", saved)
            run("compare", path, "--baseline", saved, "--fail-on", "refactorings>+0")
            run("site", path, "-o", self.tmp / f"site{extension[1:]}")

    def test_a_header_after_the_commits_is_found(self):
        text = json.dumps(json.loads(self.plain("--project", "late", format="json")), sort_keys=True).encode()
        for extension, pack in PACK.items():
            path = self.tmp / f"r.json{extension}"
            path.write_bytes(pack(text))
            rows = json.loads(run("export", path, "--table", "commits").stdout)
            self.assertEqual([row["project"] for row in rows], ["late"] * len(self.ids))

    def test_shards_are_merged(self):
        paths = [self.tmp / "1.jsonl.gz", self.tmp / "2.json.zst"]
        for number, path in enumerate(paths, 1):
            run("mine", self.source, "--shard", f"{number}/2", "-o", path)
        run("merge", *paths, "-o", self.tmp / "all.jsonl.gz")
        self.assertEqual(gzip.decompress((self.tmp / "all.jsonl.gz").read_bytes()), self.plain())

    def test_a_corpus_is_read(self):
        rows = "".join(json.dumps({"_id": name, "text": java()}) + "\n" for name in "ab").encode()
        for extension, pack in PACK.items():
            path = self.tmp / f"corpus.jsonl{extension}"
            path.write_bytes(pack(rows))
            self.assertEqual(json.loads(run("similar", path, "--format", "jsonl").stdout)["similarity"], 1)

    def test_a_cut_or_damaged_file_is_refused(self):
        for extension, pack in PACK.items():
            whole = pack(self.plain())
            path = self.tmp / f"r.jsonl{extension}"
            for content, naming in ((whole[:1], "cut short"), (whole[:len(whole) // 2], "cut short"),
                                    (whole[:-1], "cut short"), (whole + b"junk junk", "damaged"),
                                    (whole[:-2] + bytes([whole[-2] ^ 1]) + whole[-1:], "damaged")):
                path.write_bytes(content)
                self.refused("types", path, naming=[path, naming])

    def test_a_file_cut_at_any_byte_is_resumed(self):
        for extension, unpack in UNPACK.items():
            path = self.tmp / f"r.jsonl{extension}"
            run("mine", self.source, "-o", path)
            whole = path.read_bytes()
            for cut in (*each_or_some(range(0, len(whole), 149)), len(whole) - 1, len(whole)):
                path.write_bytes(whole[:cut])
                run("mine", self.source, "--resume", "-o", path)
                self.assertEqual(unpack(path.read_bytes()), self.plain(), cut)

    def test_new_commits_are_appended_without_compressing_the_old_again(self):
        self.source = long_line(self.repo("long"), 300)
        self.source.git("checkout", "-q", "-f", "main")
        for extension, unpack in UNPACK.items():
            path = self.tmp / f"r.jsonl{extension}"
            run("mine", self.source, "-o", path)
            for night in range(2):
                old = path.read_bytes()
                line(self.source, 2, start=1000 * len(extension) + 10 * night)
                run("mine", self.source, "--resume", "-o", path)
                self.assertEqual(unpack(path.read_bytes()), self.plain())
                self.assertIn(old[500:-500], path.read_bytes())

    def test_a_report_that_another_program_compressed_is_resumed(self):
        for extension, unpack in UNPACK.items():
            path = self.tmp / f"r.jsonl{extension}"
            for pack in (*PACK.values(), bytes):
                for old_tip in ("merge", "side"):
                    path.write_bytes(pack(self.plain(self.ids[old_tip])))
                    run("mine", self.source, "--resume", "-o", path)
                    self.assertEqual(unpack(path.read_bytes()), self.plain())
