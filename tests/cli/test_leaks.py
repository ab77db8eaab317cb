"""What people publish holds no token, no path of their machine, and no string literal of their code."""

import html
import re

import sample_reports
import support
from sample_reports import commit, refactoring, report
from support import read_files, run, run_json

LOCAL = r"local:[0-9a-f]{12}/shop"
ADDRESSES = {
    "SECRET@host.example:o/shop.git": r"host\.example:o/shop\.git",
    "me:SECRET@host.example:o/shop.git": r"host\.example:o/shop\.git",
    "git@host.example:o/r@v2/shop.git": r"git@host\.example:o/r@v2/shop\.git",
    "https://host.example/o/r@v2/shop.git": r"https://host\.example/o/r@v2/shop\.git",
    "https://me:SECRET@SECRET@host.example:8443/shop#SECRET": r"https://host\.example:8443/shop",
    "https://me:SECRET/SECRET@host.example/shop": r"https://host\.example/shop",
    "https://me:SECRET%zz@host.example/shop": r"https://host\.example/shop",
    "ssh://SECRET@[::1]:22/shop": r"ssh://\[::1\]:22/shop",
    "hg::https://SECRET@host.example/shop": r"https://host\.example/shop",
    "ext::tunnel --password SECRET": "",
    "/home/SECRET/shop.git": LOCAL,
    "/home/SECRET/a:b/shop/.git": LOCAL,
    "../SECRET/shop": LOCAL,
    "file:///home/SECRET/shop": LOCAL,
    "C:\\Users\\SECRET\\shop": LOCAL,
}


class LeakTest(sample_reports.TestCase):
    def site(self, *arguments):
        run("site", *arguments, "-o", self.tmp / "site")
        files = read_files(self.tmp / "site")
        return html.unescape("".join(files) + b"".join(files.values()).decode())

    def assert_clean(self, text):
        self.assertEqual(re.findall(".{0,80}SECRET", text, re.IGNORECASE), [])


class Addresses(LeakTest):
    def origin(self, repo, address):
        repo.git("config", "remote.origin.url", address)
        return run_json("show", repo)["commits"][0]["repository"]

    def test_an_origin_is_recorded_in_its_public_form(self):
        repo = self.repo()
        repo.commit()
        for address, public in ADDRESSES.items():
            with self.subTest(address=address):
                self.assertRegex(self.origin(repo, address), f"^{public}$")

    def test_local_origins_stay_apart(self):
        repo = self.repo()
        repo.commit()
        a, same, b = (self.origin(repo, path) for path in ("/a/core", "file:///a/core.git/", "/b/core"))
        self.assertEqual(a, same)
        self.assertNotEqual(a, b)

    def test_a_stored_report_passes_none_on(self):
        for address in support.each_or_some(ADDRESSES):
            stored = commit(1, [refactoring("Move Class")], repository=address, url="https://SECRET@host.example/c/1")
            shard = self.save({"shard": {"index": 1, "count": 1, "commits": 1, "range": "r"}, **report("shop", [stored])})
            peer = self.save({"commits": [stored]}, "peer.json")
            with self.subTest(address=address):
                self.assert_clean(run("merge", shard, "--format", "csv").stdout + run("compare", peer).stdout)
                self.assert_clean(self.site(shard))

    def test_a_note_names_no_path_of_the_machine(self):
        reason = "object 5e is damaged (failed open - '/home/SECRET/.git/objects/5e/74' is locked)"
        pages = self.site(self.save(report("shop", [commit(1, status="failed", notes=[{"reason": reason}])])))
        self.assert_clean(pages)
        self.assertIn("(failed open - '74' is locked)", pages)

    def test_the_paths_of_reports_stay_out_of_a_site(self):
        (self.tmp / "SECRET").mkdir()
        self.assert_clean(self.site(*(self.save(report("shop", [commit(n)]), f"SECRET/{n}.json") for n in (1, 2))))


class Literals(LeakTest):
    def mined(self, before, after, name="repo", file="A.java"):
        repo = self.repo(name)
        repo.commit({file: before})
        repo.commit({file: after})
        path = self.tmp / f"{name}.json"
        run("mine", repo, "-o", path)
        self.assertIn("SECRET", path.read_text())
        return repo, path

    def connecting(self, password, name="repo", after=None):
        code = "class A {{ void open(Db db, String url) {{ log(url); db.connect(url, {}); db.ping(); }} }}".format
        return self.mined(code(password), code(after or 'System.getenv("PW")'), name)

    def test_a_password_in_a_call(self):
        pages = self.site(self.connecting('"SECRET"')[1])
        self.assert_clean(pages)
        self.assertIn('db.connect(url, "…")</del> <ins>db.connect(url, System.getenv("…2"))', pages)

    def test_every_form_of_literal(self):
        for number, literal in enumerate((
            r'"a\"SECRET\\" + "SECRET"', r"""mix('"', "SECRET", '\"', "SECRET", '\'', "SECRET")""",
            '"""\n "SECRET" ""\n SECRET\\"""SECRET"""', '"' + "SECRET " * 400 + '"',
        )):
            with self.subTest(literal=literal[:40]):
                self.assert_clean(self.site(self.connecting(literal, f"repo{number}", f"{literal}, 1")[1]))

    def test_the_forms_of_kotlin_and_python(self):
        for file, method, literals in (
            ("A.kt", "fun `it's {}`(db: Db) {{ db.ping(); db.connect({}) }}\n",
             ['"a ${f("SECRET")} SECRET"', '"${a.let { b } + f("SECRET")}"', """'"', "${a} SECRET", '\\''"""]),
            ("a.py", "def open{}(db):\n    db.ping()\n    db.connect({})\n",
             ["'SECRET'", "'\"', 'SECRET', '\"'", "\'\'\'a'SECRET\'\'\'", r"rb'a\'SECRET'", """"it's", f'{a["SECRET"]}'"""]),
        ):
            before, after = ("".join(method.format(f"{number}{copy}", literal + more) for copy in "ab"
                                     for number, literal in enumerate(literals)) for more in ("", ", 1"))
            pages = self.site(self.mined(before, after, file + "-repo", file)[1])
            self.assert_clean(pages)
            self.assertRegex(pages, r'db\.connect\([^<]*"…"[^<]*, 1\)')

    def test_pieces_that_were_cut_off_and_joined(self):
        found = [refactoring("Move Code", text) for text in (
            'f("a with g("SECRET")', 'f(""" with g("""\nSECRET""") and h("""', 'f("a\n) with g("SECRET\n)')]
        method = {"filePath": "A.java", "codeElement": '@Key("SECRET") f()'}
        across = [refactoring("Revive Method", None, method, method)]
        self.assert_clean(self.site(self.save(report("shop", [commit(1, found)], acrossCommits=across))))

    def test_the_literals_of_every_fixture(self):
        repo = self.repo()
        for side in "before", "after":
            repo.git("rm", "-rq", "--ignore-unmatch", ".")
            for fixture in support.fixtures():
                for name, text in read_files(fixture / side).items():
                    text = re.sub(rb'''("(?:[^"\\\n]|\\.)+)"''', rb'\1SECRET"', text)
                    repo.write({f"{fixture.name}/{name}": text} if b"SECRET" in text else {})
            repo.commit()
        self.assertIn("SECRET", (mined := run("mine", repo).stdout))
        self.assert_clean(self.site(self.folder("in", {"all.json": mined}) / "all.json"))

    def test_a_repository_allows_only_its_own_code(self):
        (repo, shown), (_, hidden) = self.connecting('"SECRET-one"', "one"), self.connecting('"SECRET-two"', "two")
        pages = self.site(shown, hidden, "--repo", repo)
        self.assertIn("SECRET-one", pages)
        self.assertNotIn("SECRET-two", pages)

    def test_a_file_that_was_left_out_stays_out_though_a_rename_missed_it(self):
        repo = self.repo()
        cart = "class Cart {{ static int {}(int a) {{ return a * 2 + 1; }} }}".format
        repo.commit({"Cart.java": cart("total"), "Keys.java": 'class Keys { String key = "SECRET" + Cart.total(1); }'})
        repo.commit({"Cart.java": cart("sum")})
        run("mine", repo, "--exclude", "Keys.java", "-o", self.tmp / "shop.json")
        pages = self.site(self.tmp / "shop.json", "--repo", repo)
        self.assert_clean(pages)
        self.assertIn("Keys.java", pages)

    def test_a_commit_message_keeps_its_quotes(self):
        self.assertIn('Revert "Tidy"', self.site(self.save(report("shop", [commit(1, message='Revert "Tidy"')]))))
