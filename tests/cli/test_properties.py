"""What must hold for any input. The seeds are fixed, so a failure repeats."""

import random
import re

import support

TOKEN = re.compile(r'''//[^\n]*\n|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\.\.\.|\d[\w.]*|\w+|\s+|.''',
                   re.S)
GAPS = [" ", "  ", "\t", "\n", "\r\n", "\n\n    ", " /* } ; { */ ", ' // class " {\n']


def reformat_lines(source, comment, rng):
    """Where line breaks have a meaning: twice the indentation, and comments and empty lines between the lines."""
    ends = ["\n", "\r\n", " \n\n", f'  {comment} class " {{\n', f"\n{comment} ):\n"]
    return "".join(re.sub("^ +", r"\g<0>\g<0>", line) + rng.choice(ends) for line in source.decode().splitlines())


def reformat(path, source, rng):
    """The same tokens, with other space and comments between them."""
    if path.endswith((".kt", ".kts", ".py")):
        return reformat_lines(source, "#" if path.endswith(".py") else "//", rng)
    pieces = []
    for token in TOKEN.findall(source.decode()):
        if token.isspace():
            token = rng.choice(GAPS)
        elif token in set("(){},;.") and rng.random() < 0.3:
            token = rng.choice(GAPS) + token + rng.choice(GAPS)
        pieces.append(token)
    return "".join(pieces)


def reformatted(folder, rng):
    return {path: reformat(path, source, rng) for path, source in support.read_files(folder).items()}


def all_sides():
    """Both sides of every fixture as one tree, each in a source folder of its own."""
    sides = [fixture / side for fixture in support.fixtures() for side in ("before", "after")]
    return {f"m{n}/{path}": text for n, side in enumerate(sides) for path, text in support.read_files(side).items()}


class Program:
    """A random class whose names are placeholders, so that it can be written with any of them changed."""

    METHODS = 4

    def __init__(self, rng):
        self.rng = rng
        self.names = {"Class": "Ledger", "Attribute": "balance"}
        for n in range(self.METHODS):
            self.names |= {f"Method{n}": f"step{n}", f"Parameter{n}": f"amount{n}", f"Variable{n}": f"sum{n}"}
        methods = "".join(map(self.method, range(self.METHODS)))
        self.text = f"package shop;\npublic class <Class> {{\nprivate long <Attribute>;\n{methods}}}\n"

    def expression(self, n, names):
        rng = self.rng
        left, right = rng.choice(names), rng.choice([*names, str(rng.randrange(100))])
        call = f"<Method{rng.randrange(n)}>({left})" if n else f"Math.abs({left})"
        return rng.choice([f"{left} {rng.choice('+-*')} {right}", f"Math.max({left}, {right})", call])

    def method(self, n):
        parameter, variable = f"<Parameter{n}>", f"<Variable{n}>"
        lines = [f"long {variable} = {parameter} + {self.expression(n, [parameter, '<Attribute>'])};"]
        for _ in range(self.rng.randint(2, 6)):
            a, b = (self.expression(n, [parameter, variable, "<Attribute>"]) for _ in range(2))
            lines.append(self.rng.choice([
                f"{variable} += {a};",
                f"if ({a} > 0) {{ <Attribute> = {b}; }}",
                f"while ({a} < 0) {{ {variable} = {b}; }}",
                f'Audit.record("step {n}", {a});',
            ]))
        body = "\n".join([*lines, f"return {variable} + <Attribute>;"])
        return f"long <Method{n}>(long {parameter}) {{\n{body}\n}}\n"

    def files(self, **changed):
        names = self.names | changed
        return {f"shop/{names['Class']}.java": re.sub(r"<(\w+)>", lambda match: names[match[1]], self.text)}

    def rename(self, key):
        """The new name, and the description of giving it."""
        old, n = self.names[key], key[-1]
        where = f"in method package step{n}(%s long) : long from class shop.Ledger"
        return {
            "Class": ("Journal", "Rename Class shop.Ledger renamed to shop.Journal"),
            "Attribute": ("other", "Rename Attribute balance : long to other : long in class shop.Ledger"),
            "Method": ("other", f"Rename Method package {old}(amount{n} long) : long renamed to "
                                f"package other(amount{n} long) : long in class shop.Ledger"),
            "Parameter": ("other", f"Rename Parameter {old} : long to other : long " + where % "other"),
            "Variable": ("other", f"Rename Variable {old} : long to other : long " + where % f"amount{n}"),
        }[key.rstrip("0123456789")]


class Properties(support.TestCase):
    def test_a_file_against_itself_gives_nothing_however_it_is_laid_out(self):
        files, rng = all_sides(), random.Random(1)
        messy = {path: reformat(path, text, rng).encode() for path, text in files.items()}
        for after in files, messy:
            modified = sum(after[path] != files[path] for path in files)
            (commit,) = self.diff(files, after)["commits"]
            self.assertEqual((commit["status"], commit["files"]["modified"]), ("complete", modified))
            for field in "refactorings", "typeChanges", "invocationMappings":
                self.assertEqual(commit[field], [])

    def test_reformatting_changes_no_finding(self):
        for fixture in support.each_or_some(support.fixtures()):
            name = str(fixture.relative_to(support.ROOT))
            rng = random.Random(name)
            with self.subTest(name):
                messy = self.diff(reformatted(fixture / "before", rng), reformatted(fixture / "after", rng))
                self.assertEqual(support.descriptions(messy), support.expected(fixture))

    def test_a_generated_rename_is_found_and_nothing_else(self):
        for seed in support.each_or_some(range(100)):
            rng = random.Random(seed)
            program = Program(rng)
            key = rng.choice(sorted(program.names))
            name, description = program.rename(key)
            with self.subTest(seed=seed):
                report = self.diff(program.files(), program.files(**{key: name}))
                self.assertEqual(support.descriptions(report), [description])

    def test_any_number_of_jobs_finds_the_same_in_a_history_of_all_fixtures(self):
        repo = self.repo()
        repo.commit_trees(support.read_files(fixture / side) for fixture in support.fixtures()
                          if fixture.name != "near-miss" for side in ("before", "after"))
        one, many = (support.run("mine", repo, "--jobs", jobs, "--format", "jsonl").stdout for jobs in (1, 8))
        self.assertIn("Extract Method", one)
        self.assertTrue(one == many, "the reports differ")
