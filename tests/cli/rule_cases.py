"""Java files whose statements are rewritten, for the tests of `rules`."""

JUNIT = "import static org.junit.Assert.*;\nimport java.util.*;\n"
TRUTH = "import static com.google.common.truth.Truth.assertThat;\nimport java.util.*;\n"
JUNIT_CLASS = "import org.junit.Assert;\n"
TRUTH_CLASS = "import com.google.common.truth.Truth;\n"

TO_TRUTH = [
    ("assertEquals(3, total);", "assertThat(total).isEqualTo(3);"),
    ('assertEquals("a, b", name.trim());', 'assertThat(name.trim()).isEqualTo("a, b");'),
    ("assertEquals(Math.max(1, 2), total + 1);", "assertThat(total + 1).isEqualTo(Math.max(1, 2));"),
    ("assertEquals(total, total);", "assertThat(total).isEqualTo(total);"),
    ("assertEquals(2, items.size());", "assertThat(items).hasSize(2);"),
    ("assertEquals(total, tags.size());", "assertThat(tags).hasSize(total);"),
    ("assertEquals(5, tags.size());", "assertThat(tags).hasSize(5);"),
    ("assertEquals(0, items.size());", "assertThat(items).isEmpty();"),
    ("assertEquals(0, tags.size());", "assertThat(tags).isEmpty();"),
]


def java(statements, imports="", name="Shop"):
    """Each statement has a method of its own."""
    parameters = "int total, String name, List<String> items, Set<String> tags"
    methods = "".join(f"  void use{i}({parameters}) {{\n    start{i}();\n    {statement}\n  }}\n"
                      for i, statement in enumerate(statements))
    return f"package shop;\n{imports}class {name} {{\n{methods}}}\n"


def sides(edits, imports=("import java.util.*;\n",) * 2, path="Shop.java"):
    """The files before and after the (old statement, new statement) edits."""
    return [{path: java([edit[side] for edit in edits], imports[side])} for side in (0, 1)]
