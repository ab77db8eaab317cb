/* The pack reader, against what git itself says of each object. */
#include "source/git/pack_reader.h"
#include "source/git/repo.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

/* Versions of a file of 100 KB, so that a delta's copy reaches its default size, and one that zlib cannot
 * shrink. */
static const char make_history[] =
    "git init -q . && seq 20000 > long && for i in 1 2 3 4 5 6; do echo $i >> long && seq $i 300 > short && "
    "gzip -n < long | head -c 4000 > dense && : > empty && git add -A && git commit -qm $i; done && "
    "git tag -am tag tag";

static char *shell(const char *folder, const char *script)
{
    const char *command[] = {"env",
                             "GIT_CONFIG_GLOBAL=/dev/null",
                             "GIT_DIR=.git",
                             "GIT_AUTHOR_NAME=test",
                             "GIT_COMMITTER_NAME=test",
                             "EMAIL=test@example.invalid",
                             "sh",
                             "-ec",
                             script,
                             NULL};
    char *output = NULL;
    int status = -1;
    g_spawn_sync(folder, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL, &status,
                 NULL);
    assert_int_equal(status, 0);
    return output;
}

static int set_up(void **state)
{
    *state = g_dir_make_tmp("refminer-test-XXXXXX", NULL);
    g_free(shell(*state, make_history));
    return 0;
}

static int tear_down(void **state)
{
    g_free(shell(*state, "rm -rf \"$PWD\""));
    g_free(*state);
    return 0;
}

static char **all_ids(const char *folder)
{
    g_autofree char *text = shell(folder, "git cat-file --batch-all-objects --batch-check='%(objectname)'");
    return g_strsplit(g_strchomp(text), "\n", -1);
}

/* Returns how many were read. `checked` ones must hash to their ids. */
static unsigned read_all(const char *folder, char **ids, bool checked)
{
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(folders, g_build_filename(folder, ".git", "objects", NULL));
    PackReader *first = pack_reader_new(folders), *reader = pack_reader_new_beside(first);
    PackReader *others[12]; /* which leave it the smallest cache */
    for (size_t i = 0; i < COUNT_OF(others); i++)
        others[i] = pack_reader_new_beside(first);
    unsigned count = 0;

    pack_reader_free(first);
    for (; *ids; ids++) {
        ContentId id;
        Bytes bytes;
        assert_true(id_parse(&id, *ids));
        git_object_t type = pack_reader_read(&bytes, reader, id);
        count += type != GIT_OBJECT_INVALID;
        if (type == GIT_OBJECT_INVALID || !checked)
            continue;
        g_autoptr(GString) object = g_string_new(NULL);
        g_string_printf(object, "%s %zu%c", git_object_type2string(type), bytes.length, 0);
        g_string_append_len(object, bytes.data, (gssize)bytes.length);
        g_autofree char *hash =
            g_compute_checksum_for_string(G_CHECKSUM_SHA1, object->str, (gssize)object->len);
        assert_string_equal(hash, *ids);
        assert_int_equal(bytes.data[bytes.length], 0);
    }
    pack_reader_free(reader);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        pack_reader_free(others[i]);
    return count;
}

static void every_kind_of_pack_is_read(void **state)
{
    static const char *const repacks[] = {
        "git repack -adfq",
        "git -c repack.useDeltaBaseOffset=false repack -adfq",
        "git -c pack.compression=0 repack -adFq",
        /* With offsets of 64 bits, as in a pack of over 2 GB. */
        "git repack -adFq && rm .git/*/pack/*.idx && git index-pack --index-version=2,100 .git/*/pack/*.pack",
        "git commit -qm more --allow-empty && git repack -dq",
    };
    for (size_t i = 0; i < COUNT_OF(repacks); i++) {
        g_free(shell(*state, repacks[i]));
        g_auto(GStrv) ids = all_ids(*state);
        assert_true(g_strv_length(ids) > 20);
        assert_int_equal(read_all(*state, ids, true), g_strv_length(ids));
    }
}

static void an_old_index_is_left_to_libgit2(void **state)
{
    g_free(shell(*state, "git -c pack.indexVersion=1 repack -adFq --depth=1"));
    g_auto(GStrv) ids = all_ids(*state);
    assert_int_equal(read_all(*state, ids, true), 0);
}

/* A damaged index may lead to another object, as it does in git. */
static void damage_is_survived(void **state)
{
    g_autofree char *listing = shell(
        *state, "git repack -adFq && chmod u+w .git/objects/pack/* && ls \"$PWD\"/.git/objects/pack/*.idx "
                "\"$PWD\"/.git/objects/pack/*.pack");
    g_auto(GStrv) paths = g_strsplit(g_strchomp(listing), "\n", -1);
    g_auto(GStrv) ids = all_ids(*state);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (char **path = paths; *path; path++) {
        g_autofree char *whole = NULL;
        size_t length = 0;
        unsigned losses = 0;
        assert_true(g_file_get_contents(*path, &whole, &length, NULL));
        for (int round = 0; round < 100; round++) {
            g_autofree char *damaged = g_memdup2(whole, length);
            size_t kept = round % 10 ? length : (size_t)g_rand_int_range(random, 0, (int)length);
            for (int i = 0; i < 10; i++)
                damaged[g_rand_int_range(random, 0, (int)length)] = (char)g_rand_int(random);
            g_file_set_contents_full(*path, damaged, (gssize)kept, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
            losses += read_all(*state, ids, false) < g_strv_length(ids);
        }
        assert_true(losses > 50);
        g_file_set_contents_full(*path, whole, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    }
}

/* Each version keeps most of the last, and the ids come in no order. */
static void chains_that_outgrow_the_cache_are_read(void **state)
{
    g_free(shell(*state, "rm -rf .git && git init -q . && awk 'BEGIN { for (i = 0; i < 300; i++) { "
                         "print \"blob\\ndata <<END\"; for (j = 0; j < 500; j++) { n = 1000000 + i * 200 + "
                         "j; print n n n n n n n n n n n n n n } "
                         "print \"END\" } }' | git -c core.compression=1 fast-import --quiet"));
    g_auto(GStrv) ids = all_ids(*state);
    assert_int_equal(read_all(*state, ids, true), 300);
}

#define BYTES(text) ((Bytes){text, sizeof(text) - 1})

static void a_malformed_delta_is_refused(void **state G_GNUC_UNUSED)
{
    const Bytes base = BYTES("abcdef");
    const Bytes malformed[] = {
        BYTES("\5\4\x91\1\2\2xy"),   /* for a base of another size */
        BYTES("\6\4\x91\5\2\2xy"),   /* copies past the base's end */
        BYTES("\6\4\x91\1\2\3xy"),   /* inserts past its own end */
        BYTES("\6\4\x91\1\3\2xy"),   /* makes too much */
        BYTES("\6\4\x91\1\1\2xy"),   /* makes too little */
        BYTES("\6\4\x91\1\2\0\2xy"), /* has the reserved instruction */
        BYTES("\6\4\2xy\x91\1"),     /* ends inside an instruction */
    };
    char out[4];

    assert_true(delta_apply(out, base, BYTES("\6\4\x91\1\2\2xy")));
    assert_memory_equal(out, "bcxy", sizeof out);
    for (size_t i = 0; i < COUNT_OF(malformed); i++)
        assert_false(delta_apply(out, base, malformed[i]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(every_kind_of_pack_is_read, set_up, tear_down),
        cmocka_unit_test_setup_teardown(an_old_index_is_left_to_libgit2, set_up, tear_down),
        cmocka_unit_test_setup_teardown(damage_is_survived, set_up, tear_down),
        cmocka_unit_test_setup_teardown(chains_that_outgrow_the_cache_are_read, set_up, tear_down),
        cmocka_unit_test(a_malformed_delta_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
