#include "model/dependencies.h"

DependencyChanges compare_dependencies(Arena *arena, FileSet *files, const Change *change)
{
    if (!change->build_files.count)
        return (DependencyChanges){0};
    const FileChange *first = change->build_files.items;
    const Language *language = language_of_build_path(
        reader_languages(file_set_reader(files)), first->after.path ? first->after.path : first->before.path);
    return language->compare_dependencies(arena, files, change);
}
