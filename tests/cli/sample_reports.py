"""Builders for small reports, with every field that types, mappings, compare and site read."""

import json

import support

RENAME_CALL = "Rename Method invocation"
UPDATE_ARGUMENTS = "Update argument list (Method invocation)"


def location(path="src/shop/Cart.java", start=3, end=None):
    return {"filePath": path, "startLine": start, "endLine": end or start, "startColumn": 5, "endColumn": 9}


def refactoring(kind, description=None, left=None, right=None):
    return {
        "type": kind,
        "description": description or f"{kind} in class shop.Cart",
        "leftSideLocations": [left or location()],
        "rightSideLocations": [right or location()],
    }


def pair(old, new, namespaces=("Jdk", "Jdk"), hierarchy=None, primitive=None, **more):
    """`more` may hold sharedSupertype (for SIBLING) and guessed."""
    return {
        "from": old,
        "to": new,
        "hierarchy": hierarchy,
        "primitive": primitive,
        "namespaceFrom": namespaces[0],
        "namespaceTo": namespaces[1],
        **more,
    }


def adaptation(category, before, after, direct=True):
    return {
        "category": category,
        "before": before,
        "after": after,
        "direct": direct,
        "leftSideLocation": location(),
        "rightSideLocation": location(),
    }


def type_change(*pairs, element="Field", name="dir", mappings=(), class_renamed=False):
    return {
        "element": element,
        "visibility": "private",
        "class": "shop.Cart",
        "nameBefore": name,
        "nameAfter": name,
        "from": pairs[0]["from"],
        "to": pairs[0]["to"],
        "transformation": "Update Simple",
        "classRenamed": class_renamed,
        "leftSideLocation": location(),
        "rightSideLocation": location(),
        "pairs": list(pairs),
        "mappings": list(mappings),
    }


def invocation(category, old, new, sources=None, receiver_type="shop.Cart"):
    """`old` and `new` are (method, argument, ...). `sources` gives, for each new argument, the index of the
    old one that it came from, or None. `receiver_type` is the qualified type of the old call's receiver, or
    None where it is unknown."""
    if sources is None:
        sources = [old[1:].index(argument) if argument in old[1:] else None for argument in new[1:]]
    return {
        "category": category,
        "before": f"cart.{old[0]}({', '.join(old[1:])})",
        "after": f"cart.{new[0]}({', '.join(new[1:])})",
        "receiverType": receiver_type,
        "receiverTypeAfter": receiver_type,
        "methodBefore": old[0],
        "methodAfter": new[0],
        "argumentsBefore": list(old[1:]),
        "argumentsAfter": list(new[1:]),
        "argumentSources": sources,
        "leftSideLocation": location(),
        "rightSideLocation": location(),
    }


def commit(number, refactorings=(), type_changes=(), invocations=(), **more):
    """`more` may hold dependencies: {"added": [{"group", "artifact", "version"}], "removed": [the same],
    "updated": [{"group", "artifact", "from", "to"}]}."""
    return {
        "repository": "https://example.org/acme/shop.git",
        "sha1": f"{number:02x}" * 20,
        "url": "",
        "parent": f"{number - 1:02x}" * 20,
        "time": f"2024-{(number - 1) % 12 + 1:02}-01T10:00:00Z",
        "message": f"Change {number}",
        "status": "complete",
        "notes": [],
        "files": {"added": 1, "removed": 0, "renamed": 0, "modified": 2},
        "refactorings": list(refactorings),
        "typeChanges": list(type_changes),
        "invocationMappings": list(invocations),
        **more,
    }


def report(project, commits, remaining_uses=None, **more):
    """`remaining_uses` maps each changed type, without type arguments, to its uses at the tip."""
    summary = {} if remaining_uses is None else {"remainingUses": remaining_uses}
    header = {"schema": 1, "tool": {"name": "refminer", "version": "0.1.0"}, "project": project, "options": {}}
    return {**header, "commits": list(commits), "summary": summary, **more}


def as_lines(whole):
    closing = {key: whole[key] for key in ("acrossCommits", "summary") if key in whole}
    header = {key: value for key, value in whole.items() if key != "commits" and key not in closing}
    return "".join(json.dumps(line) + "\n" for line in [header, *whole["commits"], closing])


class TestCase(support.TestCase):
    def save(self, whole, name=None):
        """Writes a report into the scratch folder, as JSON Lines if `name` ends so, and returns its path."""
        path = self.tmp / (name or f"{whole['project']}.json")
        path.write_text(as_lines(whole) if path.suffix == ".jsonl" else json.dumps(whole), encoding="utf-8")
        return path

    def with_code(self, name="shop", path="src/shop/Cart.java", literal="eur"):
        """A repository whose second commit renames a method, and a report of it that has every kind of finding."""
        source = 'class Cart {{\n    /** Adds up. */\n    int {}() {{\n        return price("{}");\n    }}\n}}\n'.format
        repo = self.repo()
        parent = repo.commit({path: source("total", literal)})
        sha = repo.commit({path: source("sum", literal).replace("\n", "\r\n")})
        method = {**location(path, 2, 5), "nameLine": 3, "codeElement": f"{literal}()"}
        edits = [adaptation(RENAME_CALL, f'f("{literal}")', "g()"), adaptation("Other", "a", literal, direct=False)]
        change = type_change(pair(f"a.b.{literal}", "c.d.Path", ("External", "External")), name=literal, mappings=edits)
        renamed = commit(
            2,
            [refactoring("Rename Method", f"Rename Method total() renamed to sum() in {literal}", method, method)],
            [change],
            [invocation(RENAME_CALL, ("total",), ("sum", f'"{literal}"'))],
            sha1=sha,
            parent=parent,
            message=f"Rename {literal}",
            status="partial",
            notes=[{"reason": "a member is too large", "path": path}],
            dependencies={"updated": [{"group": "org.acme", "artifact": literal, "from": "1.0", "to": "2.0"}]},
        )
        across = {**refactoring("Revive Method", None, method, method), "similarity": 0.9, "commits": [parent, sha]}
        return repo, report(name, [commit(1, sha1=parent), renamed], {f"a.b.{literal}": 1}, acrossCommits=[across])
