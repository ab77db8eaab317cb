"""refminer similar, and mine --across."""

import csv
import io
import json

from support import TestCase, run, run_json, write_files

TOTAL = """public int total(List<Item> items, int discount) {
    int sum = 0;
    for (Item item : items) {
        if (item.isFree()) continue;
        sum += item.price() * item.count();
    }
    log.debug("total is " + sum);
    return Math.max(0, sum - discount);
}"""
RENDER = """String render(Page page) throws IOException {
    StringBuilder html = new StringBuilder("<html>");
    html.append(page.title().trim());
    try (Reader body = page.open()) { copy(body, html); }
    cache.put(page.key(), html);
    return html.append("</html>").toString();
}"""
RETRY = """void retry(Runnable task, long pause) {
    while (!Thread.interrupted()) {
        try { task.run(); break; } catch (RuntimeException failure) { errors.add(failure); }
        clock.sleep(pause *= 2);
    }
}"""
EDITED = TOTAL.replace("Math.max(0, sum - discount)", "sum - discount")


def java(name, *methods, package="shop"):
    return f"package {package};\nclass {name} {{\n" + "\n".join(methods) + "\n}\n"


def files(**classes):
    """{path: text} for classes given as Name=[methods]; None removes one."""
    return {f"{name}.java": None if methods is None else java(name, *methods) for name, methods in classes.items()}


def pairs(*arguments, **options):
    lines = run("similar", *arguments, "--format", "jsonl", **options).stdout.splitlines()
    return [json.loads(line) for line in lines]


def ids(*arguments, **options):
    return [(pair["left"]["id"], pair["right"]["id"]) for pair in pairs(*arguments, **options)]


def rows(**texts):
    return "".join(json.dumps({"_id": id, "title": "", "text": text}) + "\n" for id, text in texts.items())


class SimilarTest(TestCase):
    def file(self, content, name="corpus.jsonl"):
        return write_files(self.tmp, {name: content}) / name

    def test_similarity_is_the_share_of_common_trigrams(self):
        corpus = self.file(rows(a="a b c d e f", b="a b c d e x"))  # 3 trigrams of 5
        [pair] = pairs(corpus, "--min-tokens", 0, "--threshold", "0.6")
        self.assertEqual(pair["similarity"], 0.6)
        self.assertEqual(pair["left"], {"id": "a", "source": str(corpus), "title": "", "line": 1, "tokens": 6})
        self.assertEqual(pairs(corpus, "--min-tokens", 0, "--threshold", "0.60001"), [])
        self.assertEqual(pairs(corpus, "--min-tokens", 7, "--threshold", "0.6"), [])

    def test_comments_and_layout_do_not_count_and_the_best_come_first(self):
        commented = "/** Sums it's \"items\". */\n" + TOTAL.replace("\n", " // note\r\n\t\u00a0")
        corpus = self.file(rows(edited=EDITED, other=RENDER, plain=TOTAL, commented=commented))
        self.assertEqual(ids(corpus), [("plain", "commented"), ("edited", "plain"), ("edited", "commented")])
        self.assertEqual([pair["similarity"] for pair in pairs(corpus, "--top", 1)], [1])

    def test_a_row_that_is_cut_off_still_counts(self):
        in_string = TOTAL[: TOTAL.index("is \"")]
        for cut in in_string, in_string + "\ud83d", TOTAL[:-30] + " /* and", TOTAL[:-30] + '"""\n a':
            self.assertEqual(ids(self.file(rows(whole=TOTAL, cut=cut))), [("whole", "cut")])

    def test_a_corpus_as_people_save_it(self):
        text = rows(a=TOTAL, b=TOTAL).replace('"title": ""', '"title": "é"')
        for content, options in [
            ("\ufeff" + text.replace("\n", "\r\n"), []),
            ("\n" + text.replace("\n", "\n \n").rstrip(), []),
            (text.encode("utf-16"), ["--encoding", "UTF-16"]),
            (text.encode("latin-1"), ["--encoding", "latin1"]),
        ]:
            [pair] = pairs(self.file(content), *options)
            self.assertEqual((pair["left"]["id"], pair["right"]["title"]), ("a", "é"))
        self.assertEqual(ids("-", input=text), [("a", "b")])
        self.assertEqual(run_json("similar", self.file("")), {"pairs": []})

    def test_a_bad_row_is_named_by_its_line(self):
        output = self.tmp / "out.json"
        for row, cause in [
            (b'{"_id": "x", "text": "cut', "not JSON"),
            (b"[1]", "not a JSON object"),
            (b'{"text": "a"}', 'no "_id"'),
            (b'{"_id": "x"}', 'no "text"'),
            (b'{"_id": "x", "text": null}', '"text" is not a string'),
            (b'{"_id": "x", "text": "\xe9"}', "--encoding"),
        ]:
            corpus = self.file(rows(a=TOTAL).encode() + b"\n" + row + b"\n")
            message = run("similar", corpus, "-o", output, status=2).stderr
            self.assertIn("corpus.jsonl: line 3: ", message)
            self.assertIn(cause, message)
            self.assertFalse(output.exists())
        self.assertIn("nowhere", run("similar", self.tmp / "nowhere", status=2).stderr)

    def test_a_folder_meets_a_corpus(self):
        folder = self.folder("code", files(Cart=[RENDER, TOTAL], Till=[TOTAL]))
        corpus = self.file(rows(row=TOTAL))
        cart, till = f"{folder}/Cart.java:10", f"{folder}/Till.java:3"
        self.assertEqual(ids(folder, corpus), [(cart, till), (cart, "row"), (till, "row")])
        self.assertEqual(ids(folder, corpus, "--between", "--exclude", "Till.java"), [(cart, "row")])
        left = pairs(folder)[0]["left"]
        self.assertEqual((left["class"], left["member"], left["endLine"]), ("shop.Cart", "total", 18))

    def test_a_method_in_two_sources_is_no_copy_of_itself(self):
        folder = self.folder("code", {**files(Cart=[TOTAL, RENDER]), "lib/Till.java": java("Till", TOTAL, RETRY)})
        cart, till = f"{folder}/Cart.java:3", f"{folder}/lib/Till.java:3"
        for other in folder / "lib", folder / "lib/Till.java":
            self.assertEqual(ids(folder, other, "--between"), [(cart, till)])
        self.assertEqual(ids(folder, folder / "lib/.."), [(cart, till)])

    def test_options_that_the_sources_cannot_serve_are_refused(self):
        folder = self.folder("code", files(Cart=[TOTAL], Till=[TOTAL]))
        self.assertIn("two sources", run("similar", folder, "--between", status=2).stderr)
        self.assertIn("top of a repository", run("similar", folder, "--revision", "v1", status=2).stderr)

    def test_a_history_holds_each_version_once(self):
        repo = self.repo()
        first = repo.commit(files(Cart=[TOTAL]))
        repo.commit(files(Cart=None, Basket=[TOTAL]))  # moved: not new
        edit = repo.commit(files(Basket=[EDITED]))
        repo.commit(files(Basket=[TOTAL]))  # reverted: not new
        copy = repo.commit(files(Till=[TOTAL]))
        found = [(pair["left"]["sha1"], pair["right"]["sha1"]) for pair in pairs(repo)]
        self.assertEqual(found, [(first, copy), (first, edit), (edit, copy)])
        self.assertEqual(len(pairs(repo, "--work-tree")), 1)
        self.assertEqual(len(pairs(repo, "--revision", edit)), 1)

    def test_distinct_leaves_out_versions_of_one_method(self):
        repo = self.repo()
        repo.commit(files(Cart=[TOTAL]))
        repo.commit(files(Cart=[EDITED]))
        self.assertEqual((len(pairs(repo)), len(pairs(repo, "--distinct"))), (1, 0))

    def test_a_version_made_in_a_merge_counts(self):
        repo = self.repo()
        repo.commit(files(Cart=[TOTAL]))
        repo.git("checkout", "-q", "-b", "side")
        repo.commit(files(Page=[RENDER]))
        repo.git("checkout", "-q", "main")
        repo.git("merge", "--no-ff", "--no-commit", "side")
        merge = repo.commit(files(Cart=[EDITED]))
        self.assertEqual([pair["right"]["sha1"] for pair in pairs(repo)], [merge])

    def test_query_ranks_the_methods_most_like_it(self):
        corpus = self.file(rows(other=RENDER, edited=EDITED, same=TOTAL))
        query = self.file("\ufeff// what I want\n" + TOTAL, "query.txt")
        self.assertEqual([right for _, right in ids(corpus, "--query", query)], ["same", "edited", "other"])
        self.assertEqual(ids(corpus, "--query", query, "--top", 1), [(f"{query}:2", "same")])
        for fragment in TOTAL[:-40], TOTAL.partition("{")[2][:-1]:
            self.assertEqual(ids(corpus, "--query", "-", "--top", 1, input=fragment)[0][0], "/dev/stdin")
        self.assertEqual(len(ids(corpus, "--query", query, "--threshold", "0.7")), 2)
        whole = self.file(java("Cart", TOTAL, RENDER), "Cart.java")
        self.assertEqual([right for _, right in ids(corpus, "--query", whole, "--top", 1)], ["same", "other"])
        self.assertIn("no method", run("similar", corpus, "--query", self.file("// ", "q"), status=2).stderr)

    def test_users_text_stays_text(self):
        corpus = self.file(rows(**{"=cmd()": TOTAL, "a|\x1b[31m": TOTAL}))
        table = list(csv.DictReader(io.StringIO(run("similar", corpus, "--format", "csv").stdout)))
        self.assertEqual([(row["similarity"], row["leftId"]) for row in table], [("1.0000", "'=cmd()")])
        self.assertNotIn("\x1b", run("similar", corpus, "--format", "text").stdout)
        self.assertIn("a\\|", run("similar", corpus, "--format", "markdown").stdout)

    def test_every_device_and_number_of_jobs_gives_the_same_bytes(self):
        corpus = self.file(rows(**{f"r{i}": TOTAL.replace("sum", f"s{i % 7}", i % 5) for i in range(150)}))
        expected = run("similar", corpus, "--device", "cpu", "--jobs", 1).stdout
        self.assertGreater(len(json.loads(expected)["pairs"]), 1000)
        self.assertEqual(run("similar", corpus, "--jobs", 4).stdout, expected)
        on_gpu = run("similar", corpus, "--device", "cuda", status=None)
        if on_gpu.returncode:
            self.assertEqual((on_gpu.returncode, on_gpu.stdout), (2, ""))
            self.assertIn("refminer: cannot use --device cuda", on_gpu.stderr)
        else:
            self.assertEqual(on_gpu.stdout, expected)


class AcrossTest(TestCase):
    def setUp(self):
        super().setUp()
        self.history = self.repo()
        self.first = self.history.commit(files(Cart=[TOTAL, RENDER], Till=[RETRY]))

    def commit(self, **classes):
        return self.history.commit(files(**classes))

    def findings(self, *arguments):
        return run_json("mine", self.history, "--across", *arguments)["acrossCommits"]

    def found(self, *arguments):
        return [(finding["type"], finding["commits"]) for finding in self.findings(*arguments)]

    def test_copied_and_later_deleted_is_a_move(self):
        added = self.commit(Till=[RETRY, TOTAL])
        self.assertEqual(self.found(), [("Copy Method", [added])])
        removed = self.commit(Cart=[RENDER])
        [finding] = self.findings()
        self.assertEqual((finding["commits"], finding["similarity"]), ([added, removed], 1))
        signature = "public total(items List<Item>, discount int) : int"
        self.assertEqual(
            finding["description"], f"Move Method {signature} from class shop.Cart to {signature} from class shop.Till"
        )
        places = [finding[side][0] for side in ("leftSideLocations", "rightSideLocations")]
        self.assertEqual([(at["filePath"], at["startLine"]) for at in places], [("Cart.java", 3), ("Till.java", 9)])
        self.assertNotIn("acrossCommits", run_json("mine", self.history))

    def test_deleted_and_later_added_under_another_name(self):
        removed = self.commit(Cart=[RENDER])
        added = self.commit(Till=[RETRY, TOTAL.replace("total(", "amount(")])
        self.assertEqual(self.found(), [("Move And Rename Method", [removed, added])])

    def test_a_csv_row_has_the_repository_and_time_of_the_copy(self):
        self.history.git("remote", "add", "origin", "https://example.org/shop.git")
        added = self.commit(Till=[RETRY, TOTAL])
        self.commit(Cart=[RENDER])
        (commit,) = (each for each in run_json("mine", self.history)["commits"] if each["sha1"] == added)
        shards = [self.tmp / f"{number}.json" for number in (1, 2)]
        for shard in shards:
            run("mine", self.history, "--across", "--shard", f"{shard.stem}/2", "-o", shard)
        for command in (["mine", self.history, "--across"], ["merge", *shards]):
            row = run(*command, "--format", "csv").stdout.splitlines()[-1]
            self.assertEqual(row.split(",")[:4], ["https://example.org/shop.git", added, commit["time"], "Move Method"])

    def test_revival(self):
        removed = self.commit(Cart=[RENDER])
        self.commit(Till=[])
        added = self.commit(Cart=[RENDER, EDITED])
        self.assertEqual(self.found(), [("Revive Method", [removed, added])])

    def test_a_class_moves_as_one(self):
        added = self.history.commit({"web/Cart.java": java("Cart", TOTAL, RENDER, package="web")})
        removed = self.commit(Cart=None)
        self.assertEqual(self.found(), [("Move Class", [added, removed])])
        self.assertEqual(self.findings()[0]["description"], "Move Class shop.Cart moved to web.Cart")

    def test_what_one_commit_shows_is_not_repeated(self):
        self.commit(Cart=[RENDER], Till=[RETRY, TOTAL])
        self.commit(Till=[RETRY, EDITED.replace("int discount", "long discount")])
        self.commit(Cart=["String render(Page page) { return Web.render(page); }"], Web=[RENDER])
        self.assertEqual(self.found(), [])

    def test_the_original_is_followed_through_a_rename(self):
        added = self.commit(Till=[RETRY, TOTAL])
        self.commit(Cart=None, Basket=[TOTAL, RENDER])
        self.assertEqual(self.found(), [("Copy Method", [added])])
        removed = self.commit(Basket=[RENDER])
        self.assertEqual(self.found(), [("Move Method", [added, removed])])

    def test_a_method_that_its_commit_renames_has_not_left(self):
        added = self.commit(Till=[RETRY, TOTAL])
        padding = "".join(f"audit.note({number}); " for number in range(12))
        renamed = TOTAL.replace("total(", "amount(").replace("{", "{ " + padding, 1)
        last = self.commit(Cart=[renamed, RENDER])
        own = run_json("show", self.history, last)["commits"][0]["refactorings"]
        self.assertEqual([finding["type"] for finding in own], ["Rename Method"])
        self.assertEqual(self.found(), [("Copy Method", [added])])

    def test_methods_that_many_classes_have_do_not_move(self):
        set_up = RENDER.replace("render(", "setUp(")
        self.history = self.repo("other")
        self.commit(A=[set_up, TOTAL], B=[TOTAL])
        added = self.commit(C=[set_up, TOTAL])
        self.commit(A=[], B=[])
        self.assertEqual(self.found(), [("Copy Method", [added])] * 2)

    def test_a_copy_that_dies_first_was_no_move(self):
        added = self.commit(Till=[RETRY, TOTAL])
        self.commit(Till=[RETRY])
        self.commit(Cart=[RENDER])
        self.assertEqual(self.found(), [("Copy Method", [added])])

    def test_one_removal_explains_one_move(self):
        added = self.commit(A=[EDITED], B=[TOTAL])
        removed = self.commit(Cart=[RENDER])
        self.assertEqual(self.found(), [("Copy Method", [added]), ("Move Method", [added, removed])])

    def test_a_branch_cannot_copy_what_it_never_had(self):
        other = RETRY.replace("task", "job").replace("errors", "log").replace("pause", "delay")
        self.history.git("checkout", "-q", "-b", "side")
        self.commit(A=[other])
        self.history.git("checkout", "-q", "main")
        self.commit(B=[other])
        self.history.merge("side")
        self.assertEqual(self.found(), [])

    def test_the_matcher_rejects_a_likeness_that_is_all_in_the_header(self):
        header = "void set(" + ", ".join(f"Value{i} value{i}" for i in range(40)) + ")"
        self.commit(A=[header + " { open(); count++; return; }"])
        self.commit(B=[header + " { if (busy) throw new Busy(); while (x < 3) x *= 2; }"])
        self.assertEqual(len(pairs(self.history)), 1)
        self.assertEqual(self.found(), [])

    def test_one_statement_counts_only_under_the_same_names(self):
        builder = "static class Builder { Builder add(Field field, Object value, int index, long time) "
        builder += "{ return (Builder) super.add(field, value, index, time); } }"
        self.commit(A=[builder])
        self.commit(B=[builder])
        self.assertEqual(self.found(), [])
        added = self.history.commit({"web/A.java": java("A", builder, package="web")})
        self.assertEqual(self.found(), [("Copy Method", [added])])

    def test_a_range_knows_the_code_that_it_starts_from(self):
        added = self.commit(Till=[RETRY, TOTAL])
        self.assertEqual(self.found(f"{self.first}..HEAD"), [("Copy Method", [added])])

    def test_shards_resumed_runs_and_jobs_give_the_same_bytes(self):
        latin = TOTAL.replace("total is", "é")
        self.history.commit({"Till.java": java("Till", RETRY, latin).encode("latin-1")})
        self.commit(Cart=[RENDER])
        self.commit(Cart=[], Till=[TOTAL])
        self.commit(Cart=[RENDER], Web=[RETRY])
        mine = ["mine", self.history, f"{self.first}..HEAD", "--across"]
        whole = run(*mine, "--format", "jsonl", "--jobs", 1).stdout
        self.assertEqual(len(json.loads(whole.splitlines()[-1])["acrossCommits"]), 3)
        self.assertEqual(run(*mine, "--format", "jsonl", "--jobs", 3, "--device", "cpu").stdout, whole)

        shards = [self.tmp / f"{number}.json" for number in (3, 1, 2)]
        for shard in shards:
            run(*mine, "--shard", f"{shard.stem}/3", "-o", shard)
        self.assertEqual(run("merge", *shards, "--format", "jsonl").stdout, whole)

        for kept in 1, 3, 5:
            cut = self.tmp / "cut.jsonl"
            cut.write_text("".join(whole.splitlines(keepends=True)[:kept]), encoding="utf-8")
            run(*mine, "--resume", "-o", cut)
            self.assertEqual(cut.read_text(encoding="utf-8"), whole)
