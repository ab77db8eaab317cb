"""Small Java files and histories for the tests of mining."""

import subprocess

import support

PATH = "src/shop/Cart.java"


def java(method="total", name="Cart", other="size"):
    """A class in which changing `method` or `other` is a Rename Method."""
    return f"""package shop;

public class {name} {{
    private int[] prices;

    public int {method}() {{
        int sum = 0;
        for (int price : prices) {{
            sum += price;
        }}
        return sum;
    }}

    public String toString() {{
        return "a cart";
    }}

    public int {other}() {{
        if (prices == null) {{
            return 0;
        }}
        return prices.length;
    }}
}}
"""


def renamed(old, new, name="Cart"):
    return f"Rename Method public {old}() : int renamed to public {new}() : int in class shop.{name}"


RENAME = renamed("total", "sum")


def shas(report):
    return [commit["sha1"] for commit in report["commits"]]


def line(repo, count, start=0):
    """Adds `count` commits, each of which renames a method, and returns their ids."""
    return [repo.commit({PATH: java(f"total{n}")}, f"Step {n}") for n in range(start, start + count)]


def long_line(repo, count):
    """As `line` in a new repository, but quickly and with no work tree."""
    repo.commit_trees({PATH: java(f"total{n}")} for n in range(count))
    return repo


def branched(repo):
    """root, then `side` on a branch and `main` beside it, then their merge, then `last`. Returns the ids."""
    ids = {"root": repo.commit({PATH: java(), "src/shop/Box.java": java(name="Box")})}
    repo.git("switch", "-qc", "topic")
    ids["side"] = repo.commit({"src/shop/Box.java": java("weight", "Box")})
    repo.git("switch", "-q", "main")
    ids["main"] = repo.commit({PATH: java("sum")})
    ids["merge"] = repo.merge("topic")
    ids["last"] = repo.commit({PATH: java("amount")})
    return ids


def start(*arguments, more_env=None, **options):
    """Starts refminer without waiting for it."""
    env = {**support.ENVIRONMENT, **(more_env or {})}
    return subprocess.Popen([support.REFMINER, *map(str, arguments)], env=env, **options)


class TestCase(support.TestCase):
    def refused(self, *arguments, naming, **options):
        """The command gives status 2, no output, and one line that holds each text of `naming`."""
        result = support.run(*arguments, status=2, **options)
        self.assertEqual(result.stdout, "")
        self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)
        for text in [naming] if isinstance(naming, str) else naming:
            self.assertIn(str(text), result.stderr)
        return result
