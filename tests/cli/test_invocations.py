"""Invocation mappings: one for each rewritten expression, with its template, calls, imports and cause."""

import re

import support
from test_type_changes import Case, shop

PARAMETERS = "List<File> all, int a, int b, int total"
ASSERTIONS = "import static org.junit.Assert.*; import static com.google.common.truth.Truth.assertThat; import java.util.*;"


def running(statements, members="", **context):
    return shop(f"void run({PARAMETERS}) {{ open(); {statements} close(); }} {members}", **context)


class MappingCase(Case):
    def mappings(self, old, new, **context):
        return self.commit(running(old, **context), running(new, **context))["invocationMappings"]

    def texts(self, old, new):
        return [(mapping["before"], mapping["after"]) for mapping in self.mappings(old, new)]


class OneEditOneMapping(MappingCase):
    def test_a_rewrite_is_one_whole_expression(self):
        for old, new, before, after in [
            ("assertEquals(3, total)", "assertThat(total).isEqualTo(3)", "assertEquals($A, $B)", "assertThat($B).isEqualTo($A)"),
            ("assertEquals(a, all.size())", "assertThat(all).hasSize(a)", "assertEquals($A, $B.size())", "assertThat($B).hasSize($A)"),
            ("assertThat(all.size()).isEqualTo(2)", "assertThat(all).hasSize(2)", "assertThat($A.size()).isEqualTo($B)", "assertThat($A).hasSize($B)"),
            ("assertTrue(all.isEmpty())", "assertThat(all).isEmpty()", "assertTrue($A.isEmpty())", "assertThat($A).isEmpty()"),
            ("assertEquals(a, twice(a))", "assertThat(twice(a)).isEqualTo(a)", "assertEquals($A, $B)", "assertThat($B).isEqualTo($A)"),
            ("assertThat(a).isEqualTo(b)", "assertThat(b).isEqualTo(a)", "assertThat($A).isEqualTo($B)", "assertThat($B).isEqualTo($A)"),
            ("assertThat(all.size(), is(a))", "assertThat(all, hasSize(a))", "assertThat($A.size(), is($B))", "assertThat($A, hasSize($B))"),
            ("assertThat(all.length, is(a))", "assertThat(all, hasLength(a))", "assertThat($A.length, is($B))", "assertThat($A, hasLength($B))"),
            ("assertThat(all.size()).as(a).isEqualTo(b)", "assertThat(all).as(a).hasSize(b)", "assertThat($A.size()).as($B).isEqualTo($C)",
             "assertThat($A).as($B).hasSize($C)"),
            ('start().scope("read").key(a).build()', 'start().key(a).build(new Api("read"))', "$A.scope($B).key($C).build()", "$A.key($C).build(new Api($B))"),
            ("all.clear()", "all.unwrap().clear()", "$A.clear()", "$A.unwrap().clear()"),
            ("use(first())", "use(first().toPath())", "use($A)", "use($A.toPath())"),
            ("use(a)", "use(Optional.of(a))", "use($A)", "use(Optional.of($A))"),
            ('mount(a, Route.of("/x"))', 'mount(a, "/x/y")', "mount($A, $B)", "mount($A, $C)"),
            ("all.add(a)", "all.add(a, 1)", "$A.add($B)", "$A.add($B, $C)"),
            ("Files.erase(a, b)", "Files.delete(a)", "Files.erase($A, $B)", "Files.delete($A)"),
            ("Arrays.copyOf(all, all.length)", "all.clone()", "Arrays.copyOf($A, $A.length)", "$A.clone()"),
            ("new File(a)", "Paths.get(a)", "new File($A)", "Paths.get($A)"),
            ("send(new Header())", "send(Header.EMPTY)", "send($A)", "send($B)"),
            ("mapper.read(a)", "Json.mapper().read(a)", "$A.read($B)", "Json.mapper().read($B)"),
            ("this.limit = max(a, b)", "setLimit(max(a, b))", "$A=$B", "setLimit($B)"),
        ]:
            with self.subTest(old=old, new=new):
                [mapping] = self.mappings(f"{old};", f"{new};")
                self.assertEqual((mapping["before"], mapping["after"]), (old.replace(" = ", "="), new))
                self.assertEqual((mapping["template"]["before"], mapping["template"]["after"]), (before, after))

    def test_the_code_around_a_rewrite_is_left_out(self):
        for around, old, new in [
            ("show(%s);", "all.size()", "all.count()"),
            ('show("n: " + %s, a);', "all.size()", "all.count()"),
            ("if (a > 0 && %s) use(a);", "all.size() > 0", "!all.isEmpty()"),
            ("%s.limit(b).build();", "start().name(a)", "start().title(a)"),
            ("if (%s) use(a);", '!all.equals("")', "all.length() > 0"),
            ("((Item) %s).show();", "popStack()", "peekStack()"),
            ("return %s;", "new Row(p50(), p75())", "new Row(%s)" % ", ".join(f"all.get({i})" for i in range(9))),
            ("this.cache = %s;", "new ThreadLocal<>()", "ThreadLocal.withInitial(Cart::empty)"),
            ("use(%s);", "all[a]", "all.get(a)"),
            ("if (%s) use(a);", "all.indexOf(a) < 0", "all.find(a) == null"),
            ("if (%s || b > 0) use(a);", "all.isEmpty()", "all.length == 0"),
            ("return %s;", "Stream.empty().iterator()", "Collections.emptyList()"),
            ("throw %s;", "new InternalError()", "new IllegalStateException(a)"),
            ("Bitmap map = %s; use(map);", "new Bitmap(true)", "signed()"),
            ("this.request = %s;", "new Reader().read(all)", "mapper.parse(all, a, b)"),
        ]:
            with self.subTest(around=around):
                self.assertEqual(self.texts(around % old, around % new), [(old, new)])

    def test_an_initializer_that_loses_most_of_its_chain(self):
        old, new = 'new Pool("db").until(new Probe().text("ready").times(1).limit(Duration.of(10, MINUTES)))', 'new Pool("db")'
        [mapping] = self.commit(shop(f"Pool pool = {old};"), shop(f"Pool pool = {new};"))["invocationMappings"]
        self.assertEqual((mapping["before"], mapping["after"]), (old, new))

    def test_two_edits_are_two_mappings(self):
        outer, inner = self.mappings("assertEquals(3, sum(a));", "assertThat(sum(a, b)).isEqualTo(3);")
        self.assertEqual((outer["template"]["before"], inner["before"], inner["after"]), ("assertEquals($A, $B)", "sum(a)", "sum(a, b)"))
        self.assertEqual(outer["template"]["holes"][1], {"kind": "expression", "text": "sum(a)", "after": "sum(a, b)"})

    def test_each_link_of_a_builder_that_gets_another_value_is_a_mapping(self):
        mappings = self.mappings("start().width(1).height(2).build();", "start().width(3).height(4).build();")
        self.assertEqual([mapping["template"]["after"] for mapping in mappings], ["$A.height($C)", "$A.width($C)"])

    def test_neighbouring_rewrites_keep_their_partners(self):
        checks = [("1", "a"), ("2", "b"), ("a", "total"), ("1", "all.size()")]
        pairs = [(f"assertEquals({x}, {y})", f"assertThat({y}).isEqualTo({x})") for x, y in checks]
        self.assertCountEqual(self.texts(*(" ".join(pair[side] + ";" for pair in pairs) for side in (0, 1))), pairs)

    def test_what_rewrites_no_call_is_no_mapping(self):
        for old, new in [
            ("int n = a * b; all.add(n);", "int area = a * b; all.add(area);"),
            ("all.add(size(a));", "int n = size(a); all.add(n);"),
            ("total = width(a);", "total = clock.now(b);"),
            ("total = size(a);", "use(size(a));"),
            ("total = db.call(a).bind(1, b).run();", "try (Call call = db.call(a)) { total = call.bind(1, b).run(); }"),
            ("this.last = clock.time(); show(a, b, last);", "show(a, b, clock.time());"),
            ("find().ifPresent(path -> { save(a, path); });", "Path home = HOME; save(a, home);"),
            ("for (;;) all.add(db.call(a, b).run());", "use(generate(() -> db.call(a, b).run()));"),
            ("this.left = when(a).then(1).or(2);", "this.right = when(b).then(all).or(total);"),
            ("check(all.contains(a));", "check(all.isOpen()); check(all.isSorted());"),
            ("for (;;) { all.file.delete(); }", "for (;;) { if (!all.file.delete()) { log.warn(all.file); } }"),
            ("out.add(text(a)); wait(b);", "wait(b); if (ready) use(out.add(Key.END));"),
            ("cache.evict(a);", "log.info(b);"),
            ("cache.evict(a);", "log.info(a);"),
            ("use(1l, 0xff);", "use(1L, 0xFF);"),
            ('use("""\n a\n b""");', 'use("""\n   a\n   b""");'),
            ("pool.start(a).await(); lock();", "pool.start(a); lock(); job.await(b);"),
            ("use(java.util.Objects.hash(a), Level.INFO);", "use(Objects.hash(a), INFO);"),
            ("use(new ArrayList<File>());", "use(new ArrayList<>());"),
            ("for (File file : all) use(file);", "all.forEach(file -> use(file));"),
            ("lock.hold(true);", "Tools tools = Plugins.tools(); tools.use(a); tools.use(b);"),
        ]:
            with self.subTest(new=new):
                self.assertEqual(self.texts(old, new), [])

    def test_a_function_in_another_form_is_a_mapping_of_its_own(self):
        for old, new, texts in [
            ("new Runnable() { public void run() { use(a); } }", "() -> use(a)", ("new Runnable(){...}", "() -> use(a)")),
            ("() -> server.start()", "server::start", ("() -> server.start()", "server::start")),
        ]:
            with self.subTest(new=new):
                [mapping] = self.mappings(f"submit({old});", f"submit({new});")
                self.assertEqual((mapping["before"], mapping["after"], mapping["template"]), (*texts, None))

    def test_a_renamed_variable_is_another_argument_if_the_method_takes_another_type(self):
        def cart(kind, name):
            return shop(f"void run({kind} {name}) {{ open(); send({name}); check({name}); }} void send({kind} to) {{ lock(); }} void check(Object any) {{ }}")

        [mapping] = self.commit(cart("Writer", "writer"), cart("OutputStream", "stream"))["invocationMappings"]
        self.assertEqual((mapping["before"], mapping["after"]), ("send(writer)", "send(stream)"))

    def test_a_variable_that_was_there_before_is_another_receiver(self):
        old = "Config config = all.config(); config.setStrict(true);"
        self.assertEqual(self.texts(old, "all.setStrict(true);"), [(old.replace(" = ", "="), "all.setStrict(true);")])

    def test_rows_that_only_their_order_tells_apart(self):
        for pairs in [
            [("row(2, 2, 0)", "row(5, 5, 0)"), ("row(3, 3, 180)", "row(6, 6, 180)"), ("row(2, 2, 270)", "row(3, 3, 270)")],
            [(f"glue.add({name})", f"glue.add(types -> {name})") for name in ("a", "b", "total")],
            [(f"glue.add(step({n}))", f"glue.add(types -> step({n}))") for n in range(3)],
        ]:
            with self.subTest(first=pairs[0]):
                self.assertCountEqual(self.texts(*(" ".join(pair[side] + ";" for pair in pairs) for side in (0, 1))), pairs)

    def test_a_string_that_moved_in_its_statement_tells_it_from_its_neighbours(self):
        pairs = [(f'assertThat(out.text(), has("<row {name}>"))', f'assertThat(text).contains("<row {name}>")') for name in ("one", "two", "six")]
        old, new = (" ".join(pair[side] + ";" for pair in pairs) for side in (0, 1))
        self.assertCountEqual(self.texts(old, "String text = out.text(); " + new), pairs)

    def test_statements_that_changed_places_and_operands_only_look_alike(self):
        old, new = "row(26, 26, 0); row(31, 32, 90);", "row(33, 32, 90); row(26, 26, 270);"
        self.assertEqual(self.texts(old, new), [])

    def test_a_variable_that_is_assigned_again_is_another_argument(self):
        new = "boolean lax=true; if(a > 0) lax=false; parse(all, lax);"
        self.assertEqual(self.texts("parse(all, true);", new), [("parse(all, true);", new)])

    def test_an_added_statement_of_another_kind_leaves_the_place_clear(self):
        self.assertEqual(self.texts("driver.close();", "log.info(b); driver.quit();"), [("driver.close()", "driver.quit()")])

    def test_extracted_code_counts_at_each_place(self):
        work = "lock.acquire(); store.%s; log.info(\"saved\", key); lock.release();"
        callers = " ".join(f"void save{i}(String key) {{ check{i}(key); %s }}" for i in range(13))
        before = shop(callers.replace("%s", work % "put(key)"))
        after = shop(callers.replace("%s", "keep(key);") + f" void keep(String key) {{ {work % 'put(key, 1)'} }}")
        self.assertEqual([mapping["after"] for mapping in self.commit(before, after)["invocationMappings"]], ["store.put(key, 1)", "keep(key);"] * 13)


class BeyondOneStatement(MappingCase):
    def test_a_split_or_a_merge_shows_all_its_statements(self):
        for whole, pieces in [
            ('out.add("kind: binary, end");', 'out.add("kind: "); out.add(a); out.add(", end");'),
            ("Job job=new Job(a, b);", "Job job=new Job(a); job.limit(b);"),
            ("when(row.isNull()).thenReturn(true);", "one(row).isNull(); will(returnValue(true));"),
            ("return solver.buildFlow(0, 1).getFlow();", "solver.calculateFlow(0, 1); return solver.getFlow();"),
            ("return new Key(a, total);", "Point point=curve.point(a); return new Key(point, total);"),
            ("return row.value(a, Day.class);", "Date date=row.value(a); return toDay(date);"),
            ("List<URI> in=this.paths.all();", "List<URI> in=new ArrayList<>(this.paths.all().size()); for(p: paths) { in.add(parse(p)); }"),
            ("assertFailure(() -> store.load(a, b), TEXT, all);",
             "try { store.load(a, b); fail(); } catch(Error e) { assertFailure(e, TEXT, all); }"),
        ]:
            code = pieces.replace("for(p:", "for (String p :")
            for old, new, texts in [(whole, code, (whole, pieces)), (code, whole, (pieces, whole))]:
                with self.subTest(old=old):
                    [mapping] = self.mappings(old, new)
                    self.assertEqual((mapping["before"], mapping["after"], mapping["template"]), (*texts, None))

    def test_one_call_may_do_the_work_of_several_statements(self):
        for old, new in [
            ("if(all != null) { all.close(); }", "closeQuietly(all);"),
            ("out.write(a & 0xFF); out.write(a >>> 8);", "out.write(Short.reverseBytes(a));"),
            ("Styles styles=theme.styles(a); Icon icon=styles.icon(0); styles.recycle(); return icon;", "return Themes.iconOf(theme, a);"),
            ('if(all == null) throw new NullPointerException("all");', 'Objects.requireNonNull(all, "all");'),
            ("assertEquals(a, low); assertEquals(b, high);", "assertRange(a, b);"),
            ('try { store.load(a); fail(); } catch(Bad e) { }', "assertThrows(Bad.class, () -> store.load(a));"),
            ("thrown.expect(Bad.class); store.load(a);", "assertThrows(Bad.class, () -> store.load(a));"),
        ]:
            with self.subTest(old=old):
                self.assertEqual(self.texts(old, new), [(old, new)])

    def test_one_statement_in_the_place_of_another(self):
        for old, new, texts in [
            ("store.load(a);", "assertThrows(Bad.class, () -> store.load(a));", ("store.load(a)", "assertThrows(Bad.class, () -> store.load(a))")),
            ('fail("no rows");', 'throw new AssertionError("no rows");', ('fail("no rows")', 'new AssertionError("no rows")')),
            ("Type type = Type.parse(a); this.type = type;", "try { this.type = Type.get(a); } catch (Bad e) { }",
             ("Type type=Type.parse(a); this.type=type;", "this.type=Type.get(a);")),
            ("new Logging();", "logging = Logging.start();", ("new Logging()", "Logging.start()")),
            ("return idle.count();", "return waiting.get();", ("idle.count()", "waiting.get()")),
            ("if (key != null && key.is(name)) { if (all.size() > 0) use(a); }", "if (key != null && key.is(name) && !all.isEmpty()) use(a);",
             ("all.size() > 0", "!all.isEmpty()")),
        ]:
            with self.subTest(old=old):
                self.assertEqual(self.texts(old, new), [texts])

    def test_a_method_that_was_there_before_may_make_the_old_call(self):
        helper = "void showMenu() { screen.tap(50, 50); }"
        commit = self.commit(running("screen.tap(50, 50);", helper), running("showMenu();", helper))
        self.assertEqual([(found["before"], found["after"]) for found in commit["invocationMappings"]], [("screen.tap(50, 50)", "showMenu()")])

    def test_unlike_calls_are_a_rewrite_only_if_the_commit_exchanges_them_again(self):
        def cart(call, count):
            return shop(" ".join(f"void on{i}() {{ open{i}(); {call}; close{i}(); }}" for i in range(count)))

        for count, found in [(1, 0), (2, 2)]:
            with self.subTest(count=count):
                self.assertEqual(len(self.commit(cart("visit()", count), cart("builder.add(node)", count))["invocationMappings"]), found)

    def test_a_call_on_a_new_variable_takes_in_its_declaration(self):
        new = "Codec codec=registry.codecFor(a); codec.setStrict(false);"
        self.assertEqual(self.texts("registry.setStrict(false);", new), [("registry.setStrict(false);", new)])

    def test_a_variable_that_is_made_just_to_be_the_receiver_is_a_piece(self):
        old, new = "Model model=Parser.train(all, 100);", "Trainer trainer=new Trainer(); Model model=trainer.train(all);"
        self.assertEqual(self.texts(old + " use(model);", new + " use(model);"), [(old, new)])

    def test_a_call_on_a_value_takes_in_the_call_that_it_replaced(self):
        old, new = "inject(total); return total;", "return withHeaders(total);"
        self.assertEqual(self.texts(old, new), [(old, new)])

    def test_a_neighbour_whose_call_only_moved_is_no_piece(self):
        old = "Source in = Files.open(a); Reader rows = new Reader(in, b); try { use(rows); } catch (Bad e) { }"
        new = "Source in = Files.factoryFor(a); try (Lines lines = new Reader(in, b)) { use(lines); } catch (Bad e) { }"
        self.assertEqual(self.texts(old, new), [("Files.open(a)", "Files.factoryFor(a)")])

    def test_a_new_variable_for_a_part_of_a_chain_is_not_what_the_chain_became(self):
        new = "Box box = cursor.box(); if (box instanceof Big) { step((Big) box); } else { step((Small) box); }"
        self.assertEqual(self.texts("all = cursor.box().iterator();", new), [])

    def test_the_next_statement_may_take_an_operand_or_prepare_the_call(self):
        for old, new in [
            ('log.debug("failed", all);', 'log.fine("failed"); all.printTrace();'),
            ("view.onFrame(7);", "when(loader.index()).thenReturn(7); view.onFrame();"),
            ("rows.setAll(all);", "rows.clear(); rows.addAll(all);"),
        ]:
            with self.subTest(old=old):
                self.assertEqual(self.texts(old, new), [(old, new)])

    def test_a_call_on_the_variable_of_a_new_loop_takes_in_the_loop(self):
        old = "links.add(out, feed.link(), true);"
        new = "for (Fund fund : funds) { links.add(out, fund.url, true); }"
        self.assertEqual(self.texts(old, new), [(old, new.replace("for (Fund fund :", "for(fund:"))])

    def test_a_mapping_holds_the_whole_test_that_was_rewritten(self):
        for old, new in [
            ("job.isForUpdate()", "job.getForMode() != null"),
            ("job.method() != null || job.conversion() != null || ready", "job.assignment() != null || ready"),
        ]:
            with self.subTest(old=old):
                self.assertEqual(self.texts(*(f"if ({test}) stop();" for test in (old, new))), [(old, new)])

    def test_a_new_neighbour_with_work_of_its_own_is_no_piece(self):
        self.assertEqual(self.texts("Job job = new Job(a, b);", "Job job = new Job(a); job.start(); log.info(b);"), [("new Job(a, b)", "new Job(a)")])

    def test_a_call_that_replaces_the_wrapper_of_a_statement(self):
        bare = "execute(commands.count(a, b))"
        for code, text in [
            ("new Task(pool) { long call(Link link) { return link.count(a, b); } }.start(a)", "new Task(pool){...}.start(a)"),
            ("pool.retry(link -> { return link.count(a, b); })", "pool.retry(link -> {...})"),
        ]:
            with self.subTest(code=code):
                self.assertEqual(self.texts(f"return {code};", f"return {bare};"), [(text, bare)])
                self.assertEqual(self.texts(f"return {bare};", f"return {code};"), [(bare, text)])

    def test_a_call_is_followed_through_rebuilt_code(self):
        old = "String path = total > 0 && !isOrdered(mode) ? base : base + suffix;"
        new = "String path = base; if (ready) { if (mode.isOrdered()) path += suffix; }"
        self.assertIn(("isOrdered(mode)", "mode.isOrdered()"), self.texts(old, new))

    def test_a_call_is_followed_into_another_kind_of_statement(self):
        old, new = "byte[] one = new byte[1]; store.getBytes(a, one, 1); return one[0];", "return store.getByte(a);"
        self.assertEqual(self.texts(old, new), [(old.replace(" = ", "="), new)])

    def test_a_call_is_followed_though_its_argument_was_inlined(self):
        old = 'String path = pathOf("In.java"); verifyWithParser(new String[] {"Empty"}, path);'
        [(before, after)] = self.texts(old, 'verifyWithConfig(pathOf("In.java"));')
        self.assertIn("verifyWithParser(", before)
        self.assertIn("verifyWithConfig(", after)

    def test_a_value_from_another_method_of_one_class(self):
        self.assertEqual(self.texts("return Optional.empty();", "return Optional.of(all.node());"), [("Optional.empty()", "Optional.of(all.node())")])

    def test_a_constructor_that_now_calls_a_new_one(self):
        after = shop("Cart(int n) { this(n, new Rows(n)); } Cart(int n, Store store) { super(n, store); }")
        [mapping] = self.commit(shop("Cart(int n) { super(n, new Rows(n)); }"), after)["invocationMappings"]
        self.assertEqual((mapping["before"], mapping["after"]), ("super(n, new Rows(n))", "this(n, new Rows(n))"))

    def test_a_receiver_that_gave_way_to_a_new_field_is_no_rewrite(self):
        def cart(field, declared):
            return running(f"{field}.reply(a);", header="class Cart extends Base", shop_Base=f"package shop; class Base {{ {declared} }}")

        self.assertEqual(self.commit(cart("client", "Client client;"), cart("link", "static int n; final Link link = connect();"))["invocationMappings"], [])
        both = "Client client; Link link;"
        self.assertEqual(len(self.commit(cart("client", both), cart("link", both))["invocationMappings"]), 1)

    def test_a_long_chain_on_another_object_takes_little_work(self):
        commit = self.commit(*(running(root + ".next()" * 1400 + ";") for root in ("left", "right")))
        self.assertEqual([(found["before"], found["after"]) for found in commit["invocationMappings"]], [("left.next()", "right.next()")])
        self.assertEqual(commit["status"], "complete")


class Templates(MappingCase):
    def test_holes_have_kinds_and_hold_every_literal(self):
        arguments = '"secret", TimeUnit.SECONDS, a, a + 1, Duration.ofSeconds(5)'
        [mapping] = self.mappings(f"await({arguments});", f'await({arguments}, "other");')
        template = mapping["template"]
        self.assertEqual(template["after"], "await($A, $B, $C, $D, $E, $F)")
        self.assertEqual([hole["kind"] for hole in template["holes"]], ["literal", "constant", "variable", "expression", "constant", "literal"])

    def test_filling_the_holes_gives_the_texts(self):
        [mapping] = self.mappings('assertEquals("größe", (a + b) * all.size());', 'assertThat((a + b) * all.size()).isEqualTo("größe");')
        template = mapping["template"]
        for side in ("before", "after"):
            filled = re.sub(r"\$([A-Z])", lambda hole: template["holes"][ord(hole[1]) - ord("A")]["text"], template[side])
            self.assertEqual(filled, mapping[side])
        parts = [mapping["before"].encode()[start:end].decode() for start, end in zip(template["parts"][::2], template["parts"][1::2])]
        self.assertEqual(parts, ['"größe"', "(a + b) * all.size()", "(a + b)", "a + b", "a", "b", "all.size()", "all"])

    def test_some_edits_make_no_template(self):
        many = ", ".join(map(str, range(27)))
        for old, new in [("call$A(a)", "call$A(a, b)"), (f"sum({many})", f"total({many})"), ("new Job(a) { }", "new Job(a, b) { }")]:
            with self.subTest(old=old):
                [mapping] = self.mappings(f"{old};", f"{new};")
                self.assertIsNone(mapping["template"])

    def test_a_site_shows_no_literal_of_a_template(self):
        repo = self.repo()
        repo.commit(running('login("hunter1", a);'))
        repo.commit(running('signIn(a, "hunter1", Key.of("hunter2"));'))
        support.run("mine", repo, "-o", self.tmp / "report.json")
        support.run("site", self.tmp / "report.json", "-o", self.tmp / "site")
        pages = "".join(path.read_text() for path in (self.tmp / "site").rglob("*") if path.is_file())
        self.assertIn("signIn", pages)
        self.assertNotIn("hunter", pages)


class CallsAndImports(MappingCase):
    def test_a_library_gives_its_class_and_its_imports(self):
        [mapping] = self.mappings("assertEquals(a, all.size());", "assertThat(all).hasSize(a);", imports=ASSERTIONS)
        self.assertEqual(mapping["calls"], {
            "before": [{"class": "org.junit.Assert", "name": "assertEquals", "static": True}, {"class": "java.util.List", "name": "size"}],
            "after": [{"name": "hasSize"}, {"class": "com.google.common.truth.Truth", "name": "assertThat", "static": True}],
        })
        self.assertEqual(mapping["imports"], {
            "before": ["static org.junit.Assert.assertEquals"], "after": ["static com.google.common.truth.Truth.assertThat"]})

    def test_a_val_of_lombok_has_the_type_of_its_value(self):
        [mapping] = self.mappings("val f = new File(a); f.delete();", "val f = new File(a); f.deleteOnExit();")
        self.assertEqual(mapping["receiverType"], "java.io.File")

    def test_nothing_follows_from_a_val(self):
        [change] = self.commit(running("File f = Files.first(all); use(f);"), running("val f = first(all); use(f);"))["typeChanges"]
        self.assertEqual(change["mappings"], [])

    def test_a_class_is_imported_singly_or_by_a_wildcard(self):
        [mapping] = self.mappings("use(new File(a));", "use(Paths.get(a));")
        self.assertEqual(mapping["imports"], {"before": ["java.io.File"], "after": ["java.nio.file.Paths"]})

    def test_the_project_gives_the_declaring_type_and_the_signature(self):
        base = "package shop; import java.util.List; class Base { void put(int n) { } void put(int n, List<String>[] a, String... b) { } }"
        [mapping] = self.mappings("put(a);", "put(a, null);", header="class Cart extends Base", shop_Base=base)
        self.assertEqual(mapping["calls"]["after"], [{"class": "shop.Base", "name": "put", "parameters": ["int", "java.util.List[]", "java.lang.String..."]}])

    def test_argument_sources(self):
        for old, new, sources in [
            ("a, b", "first(), a, b", [None, 0, 1]),
            ("a, b", "b, a", [1, 0]),
            ("a, b, 3", "a, 3", [0, 2]),
            ("a, b", "a, b + 1", [0, 1]),
        ]:
            with self.subTest(new=new):
                [mapping] = self.mappings(f"all.add({old});", f"all.add({new});")
                self.assertEqual(mapping["category"], "Update argument list (Method invocation)")
                self.assertEqual((mapping["argumentsAfter"], mapping["argumentSources"]), (new.split(", "), sources))


class Causes(MappingCase):
    BODY = "{ lock(); disk.flush(rows); journal.clear(); unlock(); }"

    def test_a_call_that_follows_a_refactoring_says_which(self):
        for old, new, old_member, new_member, cause in [
            ("save()", "persist()", "void save()", "void persist()", "Rename Method"),
            ("save(a)", "save(a, true)", "void save(int n)", "void save(int n, boolean force)", "Add Parameter"),
            ("save(a, true)", "save(a)", "void save(int n, boolean force)", "void save(int n)", "Remove Parameter"),
            ("save(a, all)", "save(all, a)", "void save(int n, List<File> f)", "void save(List<File> f, int n)", "Reorder Parameter"),
            ("save(a)", "save(Id.of(a))", "void save(int n)", "void save(Id n)", "Change Parameter Type"),
        ]:
            with self.subTest(cause=cause):
                commit = self.commit(running(f"{old};", old_member + self.BODY), running(f"{new};", new_member + self.BODY))
                [mapping] = commit["invocationMappings"]
                self.assertEqual((mapping["before"], mapping["after"], mapping["cause"]["type"]), (old, new, cause))
                self.assertIn(mapping["cause"]["description"], [found["description"] for found in commit["refactorings"]])

    def test_a_call_on_a_renamed_class(self):
        def project(name):
            return running(f"{name}.save(a);", **{f"shop_{name}": f"package shop; class {name} {{ static void save(int n) {self.BODY} }}"})

        [mapping] = self.commit(project("Disk"), project("Store"))["invocationMappings"]
        self.assertEqual((mapping["template"]["before"], mapping["cause"]["type"]), ("Disk.save($A)", "Rename Class"))

    def test_a_call_of_an_extracted_helper(self):
        work = "Pool.builder().size(a).name(b).build()"
        after = running("registry.put(key(all), total, pool(a, b));", f"Pool pool(int a, int b) {{ return {work}; }}")
        [mapping] = self.commit(running(f"registry.put(key(all), total, {work});"), after)["invocationMappings"]
        self.assertEqual((mapping["after"], mapping["cause"]["type"]), ("pool(a, b)", "Extract Method"))

    def test_a_call_that_is_all_of_an_extracted_helper(self):
        work = "Converter.printBinary(bytes, Style.PADDED)"
        after = shop(f"String show(byte[] bytes) {{ return encode(bytes); }} static String encode(byte[] bytes) {{ return {work}; }}")
        [mapping] = self.commit(shop(f"String show(byte[] bytes) {{ return {work}; }}"), after)["invocationMappings"]
        self.assertEqual((mapping["before"], mapping["after"], mapping["cause"]["type"]), (work, "encode(bytes)", "Extract Method"))

    def test_a_literal_that_a_helper_now_takes_is_no_rewrite_of_the_call_in_it(self):
        work = "lock(); if (ready) {{ gauges.add(name, metrics.{0}); }} audit.record(name); unlock();"
        before = shop(f"void run(String name) {{ open(); {work.format('timeAt(75)')} close(); }}")
        after = shop("void run(String name) { open(); watch(name, 75); close(); } "
                     f"void watch(String name, int share) {{ {work.format('latencyAt(share * 1.0)')} }}")
        self.assertEqual([mapping["after"] for mapping in self.commit(before, after)["invocationMappings"]], ["watch(name, 75);"])

    def test_a_call_of_a_new_overload_is_not_mapped_to_the_code_in_it(self):
        full = "void begin(String name, int kind, Set<Flag> flags, String base) { lock(); out.write(name, kind, flags, base); }"
        before = running('begin("Foo", a, EnumSet.noneOf(Flag.class), null);', full)
        after = running('begin("Foo", a);', full + " void begin(String name, int kind) { begin(name, kind, EnumSet.noneOf(Flag.class), BASE); }")
        self.assertEqual([mapping["after"] for mapping in self.commit(before, after)["invocationMappings"]], ['begin("Foo", a)'])

    def test_a_helper_takes_the_place_of_a_whole_chain_and_of_its_neighbours(self):
        for work in ['root.request().method("DELETE").path(route(), name).send();', "audit.record(name, user); store.erase(name, true);"]:
            with self.subTest(work=work):
                after = shop(f"void run(String name) {{ open(); remove(name); close(); }} void remove(String name) {{ {work} }}")
                [mapping] = self.commit(shop(f"void run(String name) {{ open(); {work} close(); }}"), after)["invocationMappings"]
                self.assertEqual((mapping["before"].rstrip(";"), mapping["after"].rstrip(";")), (work.rstrip(";"), "remove(name)"))

    def test_a_helper_that_gives_an_argument_takes_in_the_statements_that_made_it(self):
        work = "Props props=new Props(); props.load(environment(), true); props.lock();"
        after = running("return from(props());", f"Props props() {{ {work} return props; }}")
        [mapping] = self.commit(running(f"{work} return from(props);"), after)["invocationMappings"]
        self.assertEqual((mapping["before"], mapping["after"]), (f"{work} return from(props);", "return from(props());"))

    def test_a_helper_takes_the_place_of_a_guarded_call(self):
        work = "if(name != null) { store.erase(name, true); }"
        after = shop(f"void run(String name) {{ open(); remove(name); close(); }} void remove(String name) {{ {work} }}")
        [mapping] = self.commit(shop(f"void run(String name) {{ open(); {work} close(); }}"), after)["invocationMappings"]
        self.assertEqual((mapping["before"], mapping["after"]), (work, "remove(name);"))

    def test_a_helper_takes_the_place_of_a_dozen_statements_at_most(self):
        for count, found in [(12, 1), (13, 0)]:
            with self.subTest(count=count):
                work = " ".join(f"store.step{i}(name);" for i in range(count))
                after = shop(f"void run(String name) {{ open(); remove(name); close(); }} void remove(String name) {{ {work} }}")
                mappings = self.commit(shop(f"void run(String name) {{ open(); {work} close(); }}"), after)["invocationMappings"]
                self.assertEqual([(mapping["before"], mapping["after"]) for mapping in mappings], [(work, "remove(name);")] * found)

    def test_a_lambda_in_the_place_of_an_anonymous_class(self):
        [mapping] = self.mappings("submit(new Runnable() { public void run() { use(a); } });", "submit(() -> use(a));")
        self.assertEqual((mapping["category"], mapping["cause"]["type"]), ("Update Anonymous class", "Replace Anonymous With Lambda"))

    def test_a_namesake_in_another_class_is_no_cause(self):
        commit = self.commit(running("all.save(a);", "void save(int n)" + self.BODY), running("all.persist(a);", "void persist(int n)" + self.BODY))
        self.assertEqual([mapping["cause"] for mapping in commit["invocationMappings"]], [None])

    def test_a_renamed_method_that_a_chain_repeats_keeps_its_links(self):
        def cart(name):
            return running(f"{name}(1).{name}(2).{name}(3);", f"Cart {name}(int n) {{ rows.add(n); lock(); return this; }}")

        mappings = self.commit(cart("addRow"), cart("row"))["invocationMappings"]
        self.assertEqual([(found["before"][-3:], found["after"][-3:]) for found in mappings], [(f"({n})",) * 2 for n in (3, 2, 1)])

    def test_each_renamed_link_of_a_chain_has_its_own(self):
        def cart(first, second):
            return running(f"{first}(a).{second}(b);", f"Cart {first}(int n) {{ rows = n; return this; }} void {second}(int n) {self.BODY}")

        mappings = self.commit(cart("withRows", "save"), cart("rows", "persist"))["invocationMappings"]
        self.assertEqual([(found["methodBefore"], found["cause"]["type"]) for found in mappings], [("save", "Rename Method"), ("withRows", "Rename Method")])
