"""Type changes, the edits that go with them, and invocation mappings."""

import json

import support

IMPORTS = "import java.io.File; import java.nio.file.*; import java.util.*;"


def shop(members, imports=IMPORTS, header="class Cart", **others):
    """The class shop.Cart, and one more file for each keyword, which is a path with `_` for `/`."""
    files = {f"{name.replace('_', '/')}.java": text for name, text in others.items()}
    return {"shop/Cart.java": f"package shop; {imports}\n{header} {{\n{members}\n}}", **files}


class Case(support.TestCase):
    def commit(self, before, after):
        return self.diff(before, after)["commits"][0]

    def retype(self, old, new, **context):
        """The type changes where a field goes from one type to another."""
        return self.commit(shop(f"{old} value;", **context), shop(f"{new} value;", **context))["typeChanges"]


class Pairs(Case):
    def test_transformations(self):
        for old, new, transformation, pairs in [
            ("int", "long", "Update Primitive", ["int long"]),
            ("File", "Path", "Update Simple", ["File Path"]),
            ("Map<File,Long>", "Map<File,Byte>", "Update Type Parameters", ["Long Byte"]),
            ("List<File>", "Set<Path>", "Update Container", ["List Set", "File Path"]),
            ("Map<File,Long>", "Map<Long,File>", "Reorder Type Parameters", ["Map<File,Long> Map<Long,File>"]),
            ("List", "List<File>", "Add Type Parameters", ["List List<File>"]),
            ("List<File>", "List", "Remove Type Parameters", ["List<File> List"]),
            ("File", "Optional<File>", "Wrap With Parameterized Type", ["File Optional<File>"]),
            ("Optional<File>", "File", "UnWrap Parameterized Type", ["Optional<File> File"]),
            ("File[]", "Path[]", "Update Array", ["File Path"]),
            ("int[]", "int[][]", "Update Array", ["int[] int[][]"]),
            ("int[]", "int", "Replace Array with Primitive", ["int[] int"]),
            ("File[]", "List<File>", "Replace Array with Parameterized", ["File List<File>"]),
            ("int", "List<File>", "Replace Primitive with Parameterized", ["int List<File>"]),
            ("List<? extends File>", "List<? super Path>", "Update Type Parameters", ["File Path"]),
            ("List<?>", "List<File>", "Update Type Parameters", ["? File"]),
        ]:
            with self.subTest(old=old, new=new):
                [change] = self.retype(old, new)
                found = [f"{pair['from']} {pair['to']}" for pair in change["pairs"]]
                for package in ("java.io.", "java.nio.file.", "java.util.", "java.lang."):
                    found = [text.replace(package, "") for text in found]
                self.assertEqual((change["transformation"], found), (transformation, pairs))

    def test_relations(self):
        others = {
            "shop_Id": "package shop; class Id { long number; }",
            "shop_Stack": "package shop; class Stack extends java.util.ArrayList<String> { }",
        }
        for old, new, expected in [
            ("ArrayList", "List", ("R_SUPER_T", None, None)),
            ("Collection", "Set", ("T_SUPER_R", None, None)),
            ("Stack", "Iterable", ("R_SUPER_T", None, None)),
            ("Integer", "Object", ("R_SUPER_T", None, None)),
            ("List<File>", "List<? extends File>", ("R_SUPER_T", None, None)),
            ("List", "Set", ("SIBLING", "java.util.Collection", None)),
            ("File", "String", (None, None, None)),
            ("long", "Id", ("Composition", None, None)),
            ("int", "Integer", (None, None, "Boxing")),
            ("Character", "char", (None, None, "Unboxing")),
            ("char", "float", (None, None, "Widening")),
            ("short", "char", (None, None, "Narrowing")),
            ("byte", "char", (None, None, "Widening and Narrowing")),
        ]:
            with self.subTest(old=old, new=new):
                [pair] = self.retype(old, new, **others)[0]["pairs"]
                self.assertEqual((pair["hierarchy"], pair.get("sharedSupertype"), pair["primitive"]), expected)

    def test_elements_and_visibility(self):
        text = "private {0} a; public {0} f({0} b) {{ {0} c = b + a; return c; }}"
        changes = self.commit(shop(text.format("int")), shop(text.format("long")))["typeChanges"]
        self.assertCountEqual(
            [(change["element"], change["visibility"], change["nameBefore"]) for change in changes],
            [("Field", "private", "a"), ("Return", "public", "f"), ("Parameter", "public", "b"), ("LocalVariable", "Block", "c")],
        )

    def test_a_renamed_class_is_flagged(self):
        def project(name):
            return shop(f"{name} value;", **{f"shop_{name}": f"package shop; class {name} {{ int n; int twice() {{ return 2 * n; }} }}"})

        [change] = self.commit(project("Coupon"), project("Voucher"))["typeChanges"]
        self.assertTrue(change["classRenamed"])


class Names(Case):
    def meaning(self, written, **context):
        [pair] = self.retype("boolean", written, **context)[0]["pairs"]
        return pair["to"], pair["namespaceTo"], pair.get("guessed", False)

    def test_scope_order(self):
        base = "package shop; class Base { static class List { } }"
        sibling = "package shop; class List { }"
        single = "import org.lib.List; import java.util.*;"
        for context, expected in [
            ({"header": "class Cart<List> extends Base", "shop_Base": base}, ("List", "TypeVariable")),
            ({"header": "class Cart extends Base", "shop_Base": base, "imports": single}, ("shop.Base.List", "Internal")),
            ({"imports": single, "shop_List": sibling}, ("org.lib.List", "External")),
            ({"shop_List": sibling}, ("shop.List", "Internal")),
            ({"other_List": "package other; class List { }"}, ("java.util.List", "Jdk")),
            ({"imports": "import other.*;", "other_List": "package other; class List { }"}, ("other.List", "Internal")),
        ]:
            with self.subTest(expected=expected):
                self.assertEqual(self.meaning("List", **context), (*expected, False))

    def test_member_types_of_the_jdk(self):
        self.assertEqual(self.meaning("Entry", header="class Cart extends HashMap")[0], "java.util.Map.Entry")
        self.assertEqual(self.meaning("Thread")[0], "java.lang.Thread")

    def test_guesses_are_marked(self):
        self.assertEqual(self.meaning("Widget", imports="import org.lib.*; import java.util.*;"), ("org.lib.Widget", "External", True))
        self.assertEqual(self.meaning("Widget", imports="import org.a.*; import org.b.*;"), ("Widget", "DontKnow", True))

    def test_a_library_may_have_had_a_name_before_the_jdk(self):
        self.assertEqual(self.meaning("Module", imports="import org.lib.*;"), ("Module", "DontKnow", True))
        self.assertEqual(self.meaning("Module"), ("java.lang.Module", "Jdk", False))
        self.assertEqual(self.meaning("Thread", imports="import org.lib.*;"), ("java.lang.Thread", "Jdk", False))

    def test_importing_by_name_what_a_wildcard_brought_is_no_change(self):
        before = shop("Module value;", imports="import org.lib.*;")
        after = shop("Module value;", imports="import org.lib.*; import org.lib.Module;")
        self.assertEqual(self.commit(before, after)["typeChanges"], [])

    def test_a_circle_of_supertypes_ends(self):
        others = {"shop_A": "package shop; class A extends B.C { }", "shop_B": "package shop; class B extends A { }"}
        self.assertEqual(self.meaning("A", header="class Cart extends B", **others)[0], "shop.A")

    def test_another_spelling_is_no_change(self):
        for old, new, header in [
            ("java.util.List<Map.Entry>", "List<java.util.Map.Entry>", "class Cart"),
            ("org.lib.Base.Part", "Part", "class Cart extends org.lib.Base"),
        ]:
            commit = self.commit(shop(f"{old} value;", header=header), shop(f"{new} value;", header=header))
            self.assertEqual(commit["typeChanges"], [])
            self.assertEqual([found.get("spellingOnly") for found in commit["refactorings"]], [True])

    def test_the_same_simple_name_may_be_another_type(self):
        commit = self.commit(shop("Date value;"), shop("java.sql.Date value;"))
        self.assertEqual([found.get("spellingOnly") for found in commit["refactorings"]], [None])
        self.assertEqual(commit["typeChanges"][0]["pairs"][0]["hierarchy"], "T_SUPER_R")

    def test_an_import_changes_untouched_members(self):
        text = "Date a; void f(Date b) { Date c = b; int d; }"
        changes = self.commit(shop(text), shop(text, imports="import java.sql.Date;"))["typeChanges"]
        self.assertCountEqual(
            [(change["nameBefore"], change["from"], change["to"], change["byImport"]) for change in changes],
            [(name, "java.util.Date", "java.sql.Date", True) for name in "abc"],
        )

    def test_a_moved_class_changes_no_type(self):
        def project(package):
            item = f"package {package}; class Item {{ int n; int twice() {{ return 2 * n; }} }}"
            return shop("Item item;", imports=f"import {package}.Item;", **{f"{package}_Item": item})

        self.assertEqual(self.commit(project("old"), project("fresh"))["typeChanges"], [])


def method(parameter, statements):
    return shop(f"void run({parameter}) {{ open(); {statements} close(); }}")


class Adaptations(Case):
    def edits(self, old, new, name="dir"):
        changes = self.commit(method("File dir", old), method(f"Path {name}", new))["typeChanges"]
        [change] = [change for change in changes if change["nameBefore"] == "dir"]
        return [(edit["category"], edit["before"], edit["after"], edit["direct"]) for edit in change["mappings"]]

    def test_categories(self):
        for template, old, new, category, direct in [
            ("dir = (%s) load();", "File", "Path", "Cascading Type Change (Similar)", True),
            ("%s size = measure(dir);", "int", "long", "Cascading Type Change (Different)", True),
            ("all = %s;", "new File[]{dir}", "new Path[]{dir}", "Cascading Type Change (Similar)", True),
            ("last = %s;", "dir", "dir.toFile()", "Add or Remove Method invocation", True),
            ("show(%s);", "dir.getParentFile()", "dir.getParent()", "Rename Method invocation", True),
            ("%s;", "cache.put(dir)", "cache.put(dir, 0)", "Update argument list (Method invocation)", True),
            ("%s;", "dir.resolve(a)", "dir.resolve(a, b)", "Update argument list (Method invocation)", False),
            ("%s;", "use(dir)", "use(Optional.of(dir))", "Wrap or Un-wrap", True),
            ("%s;", "Disk.erase(dir)", "Files.erase(dir)", "Modified Receiver", True),
            ("use(%s);", "dir", "(Object)dir", "Cast", True),
            ("dir = %s;", "new File(name)", "Paths.get(name)", "Convert Class instance creation to method invocation", True),
            ("job = %s;", "new Job(dir)", "new Job(dir, 1)", "Update argument list (Class Instance Creation)", True),
            ("job = %s;", "new Job(dir)", "new Job(wrap(dir))", "Update Class Instance Creation", True),
            ("dir = %s;", "home", "null", "Introduce Literal", True),
            ("keep(dir, %s);", "1", "1L", "Update Number Literal", False),
            ("print(%s, dir);", '"%d"', '"%s"', "Update String Literal", False),
            ("dir = %s;", "all[0]", "all", "Other", True),
        ]:
            with self.subTest(category=category, old=old):
                self.assertIn((category, old, new, direct), self.edits(template % old, template % new))

    def test_a_rename_counts_once_a_reference(self):
        edits = self.edits("scan(dir); wipe(dir, dir);", "scan(path); wipe(path, path);", name="path")
        self.assertEqual(edits, [("Rename Variable", "dir", "path", True)] * 2)

    def test_a_rename_is_listed_only_if_it_follows_the_type(self):
        for old, new, statement, listed in [
            ("List<Id> idList", "Set<Id> ids", "scan(%s);", True),
            ("Item item", "List<Item> items", "scan(%s);", True),
            ("File file", "Path path", "this.last = %s;", True),
            ("Graph<String> g1", "Graph<Long> dg0", "scan(%s);", False),
            ("List<Id> OLD", "Set<Id> old", "scan(%s);", False),
            ("String user", "Provider provider", "this.last = %s;", False),
        ]:
            with self.subTest(new=new):
                [change] = self.commit(*(method(each, statement % each.split()[1]) for each in (old, new)))["typeChanges"]
                self.assertEqual([edit["category"] for edit in change["mappings"]], ["Rename Variable"] * listed)

    def test_a_method_that_the_new_class_has_too_need_not_have_been_replaced(self):
        classes = {f"shop_{name}": f"package shop; class {name} {{ void stop() {{ }} {more} }}"
                   for name, more in [("Basic", "void start() { }"), ("Full", "void halt() { } void begin() { }")]}
        before = shop("void run(Basic server) { server.start(); lock(); server.stop(); }", **classes)
        after = shop("void run(Full server) { server.begin(); lock(); server.halt(); }", **classes)
        [change] = self.commit(before, after)["typeChanges"]
        self.assertEqual([edit["after"] for edit in change["mappings"]], ["server.begin()"])

    def test_a_raw_type_that_gains_arguments_explains_only_casts_and_types(self):
        before = method("List all", "use((File) all.get(0)); all = load(home);")
        [change] = self.commit(before, method("List<File> all", "use(all.get(0)); all = read(home);"))["typeChanges"]
        self.assertEqual([edit["category"] for edit in change["mappings"]], ["Cast"])

    def test_statements_that_do_not_use_it_are_left_out(self):
        self.assertEqual(self.edits("log.add(1); wipe(dir);", "log.put(1); other(2);"), [])

    def test_an_edit_that_does_not_follow_from_the_type_is_left_out(self):
        for template, old, new in [
            ("start(new Runnable() { public void run() { scan(dir); log.%s(1); } });", "add", "put"),
            ("copy(dir, clock.%s());", "now", "millis"),
            ("keep(dir, %s);", "1", "2"),
            ("if (%s) stop();", "dir == a && dir != b", "dir != a || b == c"),
            ("%s name = dir.getName();", "String", "var"),
            ("dir = find(%s);", '"a"', '"b"'),
            ("if (%s) stop();", "isReady(dir)", "!dir.isHidden() && isReady(dir)"),
            ("while (%s != null) stop();", "dir.next()", "(last = dir.next())"),
            ("%s(size(dir));", "show", "print"),
            ("%s;", "assertEquals(1, dir.count())", "assertThat(dir.count(), is(1))"),
            ("%s owner = owners.get(dir);", "String", "User"),
        ]:
            with self.subTest(template=template):
                self.assertEqual(self.edits(template % old, template % new), [])

    def test_a_namesake_from_another_package_does_not_explain_what_is_done_with_its_results(self):
        before = shop("void run(Server s) { assertEquals(1, s.count()); s.stop(); }", "import old.Server;")
        after = shop("void run(Server s) { assertThat(s.count()).isEqualTo(1); s.close(); }", "import fresh.Server;")
        [change] = self.commit(before, after)["typeChanges"]
        self.assertEqual([edit["after"] for edit in change["mappings"]], ["s.close()"])

    def test_the_bound_of_a_loop_does_not_become_what_it_goes_over(self):
        body = "{ lock(); disk.flush(rows); unlock(); }"
        [change] = self.commit(method("File[] all", f"for (int i = 0; i < all.length; i++) {body}"),
                               method("List<File> all", f"for (File each : all) {body}"))["typeChanges"]
        self.assertEqual(change["mappings"], [])

    def test_the_declaration_itself_is_no_adaptation(self):
        text = "for (%s each = all.iterator(); each.hasNext();) use(each.next());"
        [change] = self.commit(method("", text % "Iterator"), method("", text % "Iterator<File>"))["typeChanges"]
        self.assertEqual(change["mappings"], [])

    def test_an_edit_that_follows_a_rename_is_left_out(self):
        text = "void run({0} dir) {{ open(); {1}(dir); }} void {1}(Object o) {{ log.add(o); disk.flush(o); }}"
        [change] = self.commit(shop(text.format("File", "scan")), shop(text.format("Path", "walk")))["typeChanges"]
        self.assertEqual(change["mappings"], [])

    def test_a_template_marks_the_declaration(self):
        [change] = self.commit(method("File dir", "use(dir.exists());"), method("Path dir", "use(Files.exists(dir));"))["typeChanges"]
        [edit] = change["mappings"]
        self.assertEqual((edit["template"]["before"], edit["template"]["after"]), ("$A.exists()", "Files.exists($A)"))
        self.assertEqual(edit["template"]["holes"], [{"kind": "variable", "text": "dir", "retyped": True}])
        self.assertEqual(edit["imports"], {"before": [], "after": ["java.nio.file.Files"]})

    def test_fields_and_results(self):
        text = "{0} dir = {1}; {0} up() {{ return this.dir.{2}(); }} void other(Zip dir) {{ dir.{2}(); }}"
        before, after = text.format("File", "new File(HOME)", "getParentFile"), text.format("Path", "Path.of(HOME)", "getParent")
        changes = self.commit(shop(before), shop(after))["typeChanges"]
        self.assertEqual(
            {change["element"]: [edit["after"] for edit in change["mappings"] if edit["direct"]] for change in changes},
            {"Field": ["Path.of(HOME)", "this.dir.getParent()"], "Return": ["this.dir.getParent()"]},
        )


class Invocations(Case):
    def mappings(self, old, new):
        return self.commit(method("List<File> all, int a, int b", old), method("List<File> all, int a, int b", new))["invocationMappings"]

    def test_receiver_types(self):
        for receiver, expected in [
            ("all", "java.util.List"),
            ("Files", "java.nio.file.Files"),
            ("this.home", "java.io.File"),
            ("self().home", "java.io.File"),
            ("all.get(0)", None),
        ]:
            text = "File home; Cart self() { return this; } void run(List<File> all) { open(); %s.%s(1, 2); }"
            [mapping] = self.commit(shop(text % (receiver, "take")), shop(text % (receiver, "grab")))["invocationMappings"]
            self.assertEqual((mapping["receiverType"], mapping["receiverTypeAfter"]), (expected, expected))


class RemainingUses(support.TestCase):
    def test_the_last_commit_is_counted_in_shards_too(self):
        repo = self.repo()
        left = "package shop; import java.io.File; class Left { File a; File f(List<File> b) { File[] c = new File[a < 1 ? 1 : 2]; } }"
        repo.commit(shop("File dir; Vector all;", shop_Left=left, other_Own="package other; class Own { class File { } File f; }"))
        repo.commit(shop("Path dir; List all;"))
        for number in range(2):
            repo.commit({"README": str(number)})
        whole = support.run("mine", repo, "--format", "json").stdout
        self.assertEqual(json.loads(whole)["summary"]["remainingUses"], {"java.io.File": 4, "java.util.Vector": 0})
        shards = [self.tmp / f"{index}.jsonl" for index in (1, 2)]
        for index, path in enumerate(shards, 1):
            support.run("mine", repo, "--shard", f"{index}/2", "-o", path)
        self.assertEqual(support.run("merge", *shards, "--format", "json").stdout, whole)
