#include "lang/languages.h"
#include "model/reader.h"
#include "source/overlay.h"

#include <glib.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

static SourceReader *reader_with_cache(size_t bytes)
{
    return reader_new(&all_languages, &(ReaderOptions){.limits = DEFAULT_LIMITS, .cache_bytes = bytes});
}

static const Member *members_of(FileSet *files, const char *text)
{
    const SourceFile *file = NULL;
    Error error;
    assert_int_equal(file_set_read_text(&file, files, "A.java", (Bytes){text, strlen(text)}, &error),
                     READ_OK);
    return file->types.items[0].members.items;
}

static void parses_a_member_once_and_only_when_asked(G_GNUC_UNUSED void **state)
{
    SourceReader *reader = reader_with_cache(1 << 20);
    FileSet *files = file_set_new(reader);
    const Member *first = members_of(files, "class A { int f() { return total; } }");
    assert_true(member_may_mention(first, name_of("total")));
    assert_false(member_may_mention(first, name_of("absent")));
    assert_int_equal(reader_stats(reader).members_parsed, 0);
    const Declaration *syntax = member_syntax(first);
    file_set_free(files);

    files = file_set_new(reader);
    assert_ptr_equal(member_syntax(members_of(files, "class B { int x; int f() { return total; } }") + 1),
                     syntax);
    assert_int_equal(reader_stats(reader).members_parsed, 1);
    file_set_free(files);
    reader_free(reader);
}

static void lets_a_spent_member_go_with_its_set(G_GNUC_UNUSED void **state)
{
    SourceReader *reader = reader_with_cache(1 << 20);
    for (int i = 0; i < 2; i++) {
        FileSet *files = file_set_new(reader);
        const Member *members = members_of(files, "class A { int spent; int kept; }");
        member_syntax(&members[1]);
        const Declaration *spent = member_syntax(&members[0]);
        member_mark_spent(&members[0]);
        assert_string_equal(spent->name.text, "spent");
        file_set_free(files);
    }
    assert_int_equal(reader_stats(reader).members_parsed, 3);
    reader_free(reader);
}

static void read_many_files(SourceReader *reader)
{
    for (int i = 0; i < 500; i++) {
        g_autofree char *text = g_strdup_printf("class A { int f() { return %d; } }", i);
        FileSet *files = file_set_new(reader);
        member_syntax(members_of(files, text));
        file_set_free(files);
    }
}

static void keeps_its_cache_within_the_budget(G_GNUC_UNUSED void **state)
{
    SourceReader *reader = reader_with_cache(20000);
    read_many_files(reader);
    assert_in_range(reader_stats(reader).peak_cache_bytes, 15000, 20000);
    reader_free(reader);
}

static void a_set_keeps_its_files_while_others_come_and_go(G_GNUC_UNUSED void **state)
{
    static const char text[] = "class A { int kept() { return 1; } }";
    SourceReader *reader = reader_with_cache(0);
    FileSet *older = file_set_new(reader);
    FileSet *newer = file_set_new(reader);
    const Declaration *syntax = member_syntax(members_of(older, text));
    const Member *member = members_of(newer, text);
    assert_ptr_equal(member_syntax(member), syntax);
    file_set_free(older);
    read_many_files(reader);
    assert_string_equal(syntax->name.text, "kept");
    assert_string_equal(member->owner->file->text, text);
    file_set_free(newer);
    reader_free(reader);
}

enum {
    THREADS = 4,
    FILES = 40
};

typedef struct SharedWork {
    SourceReader *reader;
    Snapshot *snapshot;
    FileSet *files;
    const SourceFile *read[FILES / 2]; /* before the threads start, with nothing parsed */
    pthread_barrier_t start;
} SharedWork;

/* Half of the members are the same in every file, and one of them has a syntax error. */
static Snapshot *project(Arena *arena)
{
    OverlayFileList files = {0};
    for (int i = 0; i < FILES; i++) {
        const char *text =
            arena_format(arena,
                         "class A%d {\n int a, b = 2;\n int c = , d;\n"
                         " int own() { return f(a, %d); }\n void same(int x) { if (x > a) b++; }\n}",
                         i, i);
        LIST_PUSH(arena, &files,
                  edit_of_bytes(arena_format(arena, "p%d/A%d.java", i % 5, i), (Bytes){text, strlen(text)}));
    }
    Error error;
    return snapshot_overlay(arena, NULL, files, &error);
}

static const SourceFile *find_and_read(FileSet *files, Snapshot *snapshot, int number)
{
    Arena arena = {0};
    const Name stem = name_of(arena_format(&arena, "A%d", number));
    const EntryList found = indexed_sources(&arena, file_set_folders(files, snapshot), stem);
    const SourceFile *file = NULL;
    Error error;
    g_assert(found.count == 1 && file_set_read(&file, files, snapshot, found.items, &error) == READ_OK);
    arena_release(&arena);
    return file;
}

/* Of all that is filled on first use. */
static uint64_t digest(uint64_t hash, const SourceFile *file)
{
    FOR_EACH (member, file->types.items[0].members) {
        const Declaration *syntax = member_syntax(member);
        hash = hash_combine(hash_combine(hash, syntax->node->hash), syntax->name.hash);
        hash = hash_combine(hash, member_may_mention(member, name_of("a")));
        hash = hash_combine(hash, file_position(file, member->offset).line);
    }
    return hash;
}

/* Uses the files of the shared set, reads more into it, and reads the same into sets of its own. */
static void *use_every_file(void *context)
{
    SharedWork *work = context;
    uint64_t *hash = g_new0(uint64_t, 1);
    pthread_barrier_wait(&work->start);
    for (int i = 0; i < FILES; i++) {
        FileSet *own = file_set_new(work->reader);
        *hash = digest(*hash, find_and_read(own, work->snapshot, i));
        file_set_free(own);
        *hash = digest(*hash, i % 2 ? find_and_read(work->files, work->snapshot, i) : work->read[i / 2]);
    }
    return hash;
}

static uint64_t digest_on_threads(unsigned count, size_t cache_bytes, ReaderStats *stats)
{
    Arena arena = {0};
    SharedWork work = {.reader = reader_with_cache(cache_bytes), .snapshot = project(&arena)};
    work.files = file_set_new(work.reader);
    for (int i = 0; i < FILES; i += 2)
        work.read[i / 2] = find_and_read(work.files, work.snapshot, i);
    pthread_t threads[THREADS];
    uint64_t *hashes[THREADS];
    pthread_barrier_init(&work.start, NULL, count);
    for (unsigned i = 0; i < count; i++)
        pthread_create(&threads[i], NULL, use_every_file, &work);
    for (unsigned i = 0; i < count; i++)
        pthread_join(threads[i], (void **)&hashes[i]);
    const uint64_t first = *hashes[0];
    for (unsigned i = 0; i < count; i++) {
        assert_int_equal(*hashes[i], first);
        g_free(hashes[i]);
    }
    *stats = reader_stats(work.reader);
    pthread_barrier_destroy(&work.start);
    file_set_free(work.files);
    reader_free(work.reader);
    arena_release(&arena);
    return first;
}

static void threads_share_one_set_and_parse_each_member_once(G_GNUC_UNUSED void **state)
{
    ReaderStats alone, together;
    const uint64_t expected = digest_on_threads(1, 1 << 24, &alone);
    assert_int_equal(digest_on_threads(THREADS, 1 << 24, &together), expected);
    assert_int_equal(together.members_parsed, alone.members_parsed);
    assert_int_equal(together.bytes_scanned, alone.bytes_scanned);
    /* With no room, entries and folder indexes are dropped while other threads work. */
    assert_int_equal(digest_on_threads(THREADS, 0, &together), expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parses_a_member_once_and_only_when_asked),
        cmocka_unit_test(lets_a_spent_member_go_with_its_set),
        cmocka_unit_test(keeps_its_cache_within_the_budget),
        cmocka_unit_test(a_set_keeps_its_files_while_others_come_and_go),
        cmocka_unit_test(threads_share_one_set_and_parse_each_member_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
