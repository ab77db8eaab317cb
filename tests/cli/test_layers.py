"""The check of the source's layout, on small trees that each break one rule."""

import subprocess

import support

SOUND = {
    "base/list.h": "#include <glib.h>\ntypedef struct List {\n} List;\n",
    "lang/java/java.h": '#include "lang/java/scan/scan.h"\n#include "lang/jvm/jvm.h"\n',
    "lang/languages.c": '#include "lang/java/java.h"\n',
    "match/match.c": '#include "match/trees/trees.h"\n#include "base/list.h"\n',
    "report/json.c": "#include <jansson.h>\n",
}


class Layers(support.TestCase):
    def faults(self, files):
        command = [support.ROOT / "scripts/check-layers", self.folder("src", {**SOUND, **files})]
        result = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stderr), (int(bool(result.stdout)), ""))
        return result.stdout

    def test_a_sound_layout_passes(self):
        self.assertEqual(self.faults({}), "")

    def test_an_include_of_a_later_layer_fails(self):
        self.assertIn("cli is a later layer than mine", self.faults({"mine/a.c": '#include "cli/b.h"'}))

    def test_a_relative_path_is_no_way_around(self):
        self.assertIn("must start with a layer", self.faults({"mine/a.c": '#include "mine/../cli/b.h"'}))

    def test_a_circle_through_a_subfolder_fails(self):
        files = {"match/trees/a.c": '#include "match/fields/b.h"', "match/fields/b.c": '#include "match/match.h"'}
        self.assertRegex(self.faults(files), r"^a circle between folders: .*match/fields/b.c includes match/match.h")

    def test_a_java_header_outside_its_folder_fails(self):
        faults = self.faults({
            "detect/a.c": '#include "lang/java/java.h"',
            "lang/kotlin/a.c": '#include "lang/java/java.h"',
            "lang/languages.c": '#include "lang/java/scan/scan.h"',
        })
        self.assertEqual(faults.count("only lang/languages.c enters that language"), 3)

    def test_a_library_outside_its_folders_fails(self):
        self.assertIn("stays in source", self.faults({"cli/a.c": "#include <git2/oid.h>"}))

    def test_a_type_name_with_two_meanings_fails(self):
        self.assertIn("List is defined in base/list.h and cli/a.c", self.faults({"cli/a.c": "struct List {\n};"}))
