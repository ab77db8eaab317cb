/* Any bytes, as each kind of build file, give only dependencies that have a group and an artifact. */
#include "lang/jvm/dependencies/build_file.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const paths[] = {"pom.xml", "build.gradle", "libs.versions.toml", "gradle.properties"};
    Arena arena = {0};
    const Bytes text = {arena_text(&arena, (const char *)data, size), size};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const BuildFile file = build_file_read(&arena, paths[i], text);
        FOR_EACH (dependency, file.dependencies)
            if (!dependency->group || !dependency->artifact)
                abort();
    }
    arena_release(&arena);
    return 0;
}
