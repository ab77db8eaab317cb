"""Which renames `check` passes in Python and Kotlin. `<a|b>` is `a` before and `b` after."""

import re

import support

LISTED = {
    "a variable of two classes": {
        "a.py": "class A:\n def <old|fresh>(self): return 1\ndef f(c):\n x = A()\n if c:\n  x = c\n return x.<old|fresh>()\n"},
    "a variable that may be the renamed class": {
        "a.py": "class A:\n def old(self): return 1\nclass B:\n def <old|fresh>(self): return [2]\n"
                "def f(c):\n x = A()\n for x in c: pass\n return x.old()\n"},
    "an attribute of two classes": {
        "a.py": "class A:\n def <old|fresh>(self): return 1\nclass C:\n def __init__(self): self.x = A()\n"
                " def m(self, c): self.x, y = c\n def f(self): return self.x.<old|fresh>()\n"},
    "a global of two classes": {
        "a.py": "class A:\n def <old|fresh>(self): return 1\nx = A()\ndef m(c):\n global x\n x = c\nx.<old|fresh>()\n"},
    "a stand-in for an annotated class": {
        "a.py": "class A:\n def <old|fresh>(self): return 1\ndef f(x: A): return x.<old|fresh>()\n",
        "b.py": "class B:\n def old(self): return 2\n"},
    "a private name that another class keeps": {
        "a.py": "class A:\n def <_old|_fresh>(self): return 1\ndef f(x): return x.<_old|_fresh>()\n",
        "b.py": "class B:\n def _old(self): return 2\n"},
    "a new name that is set elsewhere": {
        "a.py": "class A:\n def __init__(self): self.<old|fresh> = 1\ndef f(x): x.fresh = 2\n"},
    "a parameter of the override alone": {
        "a.py": "class A:\n def m(self, old): return 1\n def f(self): return self.m(old=1)\n"
                "class B(A):\n def m(self, <old|fresh>): return <old|fresh>\n"},
    "a parameter of the base alone": {
        "a.py": "class A:\n def m(self, <old|fresh>): return 1\n def f(self): return self.m(<old|fresh>=1)\n",
        "b.py": "from .a import A\nclass B(A):\n def m(self, old): return old\n"},
    "a keyword through an alias": {"a.py": "def f(<old|fresh>): return <old|fresh>\ng = f\ng(old=1)\n"},
    "a keyword through a library": {"a.py": "def f(<old|fresh>): return <old|fresh>\npool.submit(f, old=1)\n"},
    "a keyword in a dictionary": {"a.py": "def f(<old|fresh>): return <old|fresh>\nThread(f, kwargs={'old': 1})\n"},
    "a keyword of a lambda": {"a.py": "f = lambda <old|fresh>: <old|fresh>\n", "b.py": "from .a import f\nf(old=1)\n"},
    "a keyword of an object": {"a.py": "class A:\n def __call__(self, <old|fresh>): return 1\nx = A()\nx(old=1)\n"},
    "a keyword of a class method": {
        "a.py": "class A:\n def __init__(self, <old|fresh>): pass\n @classmethod\n def m(cls): return cls(old=1)\n"},
    "a name that becomes mangled": {
        "a.py": "class A:\n def __init__(self): self.<_|__>old = 1\nclass B(A):\n def g(self): return self.<_|__>old\n"},
    "a mangled name outside its class": {
        "a.py": "class A:\n def __init__(self): self.__<old|fresh> = 1\nprint(A()._A__old)\n"},
    "a keyword of a pattern": {
        "a.py": "class A:\n def __init__(self, old): self.<old|fresh> = old\nmatch A(1):\n case A(old=1): f()\n"},
    "a mixin's attribute": {
        "a.py": "class M:\n def __init__(self): self.<old|fresh> = 1\nclass B:\n def m(self): self.fresh = 2\n",
        "b.py": "from .a import M\nclass A(M): pass\n", "c.py": "from . import a, b\nclass C(b.A, a.B): pass\n"},
    "a mixin of a library's class": {
        "a.py": "class M:\n def <old|fresh>(self): return 1\n", "b.py": "from .a import M\nclass A(M, Thread): pass\n"},
    "a class's own dictionary": {
        "a.py": "class A:\n def __init__(self): self.<old|fresh> = 1\n def f(self): return dumps(self.__dict__)\n"},
    "vars in another file": {
        "a.py": "class A:\n def __init__(self): self.<old|fresh> = 1\n", "b.py": "from .a import A\nx = A()\nprint(vars(x))\n"},
    "a computed name in a base": {
        "a.py": "from .b import B\nclass A(B):\n def on_<old|fresh>(self): return 1\n",
        "b.py": "class B:\n def f(self, c): return getattr(self, 'on_' + c)()\n"},
    "a variable that a pattern binds": {
        "a.py": "class A:\n def <old|fresh>(self): return 1\ndef f(c):\n x = A()\n match c:\n  case [x]: pass\n x.<old|fresh>()\n"},
    "an attribute that a subclass sets": {
        "a.py": "class A:\n def <old|fresh>(self): return 1\nclass B:\n def __init__(self): self.x = A()\n"
                " def f(self): self.x.<old|fresh>()\nclass C(B):\n def __init__(self, c): self.x = c\n"},
    "a local subclass with the new name": {
        "a.py": "class A:\n def <old|fresh>(self): return 1\ndef f():\n class B(A):\n  def fresh(self): return 2\n"},
    "a test for the new name": {"a.py": "class A:\n def <old|fresh>(self): return 1\nhasattr(A(), 'fresh')\n"},
    "a keyword that was collected": {"a.py": "def f(<old|fresh>=0, **rest): return rest\ng = f\ng(fresh=1)\n"},
    "keywords through an import's alias": {"a.py": "def f(<old|fresh>): pass\n", "b.py": "from .a import f as g\ng(**c)\n"},
    "a computed global": {"a.py": "def on_<old|fresh>(): return 1\ndef f(c): return globals()['on_' + c]()\n"},
    "a file's method": {"a.py": "class A:\n def <write|fresh>(self, s): pass\nprint(1, file=A())\n"},
    "an encoding": {"a.py": "#!/bin/python\n# -*- coding: <utf-8|latin-1> -*-\nprint(len('é'))\n"},
    "an operator": {"a.kt": "class A { operator fun <plus|minus>(o: A) = this }\nfun f(a: A) = a + a\n"},
    "an operator in Java": {"J.java": "public class A { public int <get|fresh>(int i) { return i; } }\n",
                            "a.kt": "fun f(a: A) = a[1]\n"},
    "a function that Java calls": {"Util.kt": "fun <old|fresh>(s: String) = s.trim()\n",
                                   "J.java": 'class A { String g() { return UtilKt.old("x"); } }\n'},
    "a property that Java reads": {"a.kt": "class B { val <old|fresh> = 1 }\n",
                                   "J.java": "class A { int g(B b) { return b.getOld(); } }\n"},
    "an extension that a member hides": {
        "a.kt": "fun MutableList<Int>.<old|add>(x: Int) { println(x) }\nfun f(l: MutableList<Int>) { l.<old|add>(1) }\n"},
    "an extension of a library's class": {"a.kt": "import ui.View\nval View.<old|fresh>: Int get() = 7\n"},
    "an extension that a renamed member hides": {
        "a.kt": "class A { fun <old|fresh>() = 1 }\nfun A.fresh() = 2\nfun f(l: List<A>) = l.map { it.fresh() }\n"},
    "a lambda's receiver": {"a.kt": "fun <old|clear>() { println(1) }\nfun f(l: MutableList<Int>) = with(l) { <old|clear>() }\n"},
    "a lambda's receiver that gains the name": {
        "a.kt": "class A { fun <old|fresh>() = 1 }\nfun fresh() = 2\nfun f(a: A) = a.run { fresh() }\n"},
    "the receiver of a project's builder": {
        "a.kt": "val <old|fresh> = 1\nfun g(body: View.() -> Int) = 1\nfun f() = g { <old|fresh> }\n"},
    "this in a lambda": {"a.kt": "class A {\n val <old|fresh> = 3\n fun f() = view { this.<old|fresh> }\n}\n"},
    "a receiver behind an alias": {
        "a.kt": "typealias B = View.() -> Int\nval <old|fresh> = 1\nfun g(body: B) = 1\nfun f() = g { <old|fresh> }\n"},
    "an extension of every class": {"a.kt": "class A { fun <old|also>(x: Any) = 1 }\n"},
    "an extension's receiver": {"a.kt": "val <old|size> = 3\nfun List<Int>.f() = <old|size> + 1\n"},
    "an inherited member": {"a.kt": "fun <old|fresh>() = 3\nclass A : Activity() { fun f() = <old|fresh>() }\n"},
    "it": {"a.kt": "fun f(l: List<Int>): List<Int> {\n val <old|it> = 3\n return l.map { <old|it> }\n}\n"},
    "a delegated property": {"a.kt": "class A(c: Map<String, Any>) { val <old|fresh>: String by c }\n"},
    "a delegated local": {"a.kt": "fun f(c: Map<String, Int>): Int {\n val <old|fresh> by c\n return <old|fresh>\n}\n"},
    "an import that keeps the old name": {"a.kt": "fun <old|fresh>() = 1\n", "b.kt": "import PACKAGE.old as g\nfun f() = g()\n"},
    "main": {"a.kt": "fun <main|fresh>() { println(1) }\n"},
}

PASSING = {
    "a method with a namesake": {
        "a.py": "class A:\n def <old|fresh>(self): return 1\nclass B:\n def old(self): return [2]\n"
                "def f():\n x = A()\n return x.<old|fresh>() + B().old()\n"},
    "a method of an attribute and a parameter": {
        "a.py": "class A:\n def <old|fresh>(self): return 1\nclass C:\n def __init__(self): self.x = A()\n"
                " def f(self, y: A): return self.x.<old|fresh>() + y.<old|fresh>()\n"},
    "a method and its override": {
        "a.py": "class A:\n def <old|fresh>(self): return 1\nclass B(A):\n def <old|fresh>(self): return [2]\n"
                "class M: pass\nclass C(B, M): pass\n"},
    "a parameter on both sides of an override": {
        "a.py": "class A:\n def m(self, <old|fresh>): return 1\n def f(self): return self.m(<old|fresh>=1)\n"
                "class B(A):\n def m(self, <old|fresh>): return <old|fresh>\n"},
    "a parameter whose name another call has": {"a.py": "def f(<old|fresh>): return <old|fresh>\ndb.query(old=f(1))\n"},
    "a lambda's parameter": {"a.py": "def f(c): return map(lambda <old|fresh>: <old|fresh> + 1, c), 'old'\n"},
    "a name that becomes mangled": {
        "a.py": "class A:\n def __init__(self): self.<_|__>old = 1\n def g(self): return self.<_|__>old\n"},
    "a property with a setter": {
        "a.py": "class A:\n @property\n def <old|fresh>(self): return self._n\n"
                " @<old|fresh>.setter\n def <old|fresh>(self, v): self._n = v\n"},
    "a function beside getattr": {"a.py": "def <old|fresh>(x, c): return getattr(x, c)\n"},
    "the default encoding": {"a.py": "<# coding: utf-8|>\nprint(len('é'))\n"},
    "a nested object": {"a.kt": "sealed class A {\n object <B|C> : A()\n}\nfun f(a: A) = when (a) {\n A.<B|C> -> 0\n}\n"},
    "an extension": {"a.kt": "fun String.<old|fresh>() = trim()\nfun f(s: String) = s.<old|fresh>()\n"},
    "a function in plain lambdas": {
        "a.kt": "fun <old|fresh>() = 1\nfun g(body: () -> Int) = 1\nfun f(l: List<Int>) = l.map { g { <old|fresh>() } }\n"},
    "a property in an accessor": {"a.kt": "class A {\n val <old|fresh> = 1\n val g: Int get() = <old|fresh> + 1\n}\n"},
    "an import under an alias": {"a.kt": "fun <old|fresh>() = 1\n", "b.kt": "import PACKAGE.<old|fresh> as g\nfun f() = g()\n"},
    "a lazy property": {"a.kt": "class A {\n val <old|fresh> by lazy { 1 }\n fun f() = <old|fresh>\n}\n"},
    "a method that Java calls": {"a.kt": "class B { fun <old|fresh>() = 1 }\n",
                                 "J.java": "class A { int g(B b) { return b.<old|fresh>(); } }\n"},
}


class StrictRenames(support.TestCase):
    def listed(self, cases):
        """All cases go into one run, each in a package and with names of its own."""
        def version(side):
            files = {}
            for i, case in enumerate(cases.values()):
                for name, text in case.items():
                    text = re.sub(r"<([^<>|]*)\|([^<>|]*)>", rf"\{side}", text)
                    text = re.sub(r"(old|Old|fresh|(?<![^\W_])[ABCMfgm](?![^\W_]))", rf"\g<1>{i}", text)
                    text = text.replace("PACKAGE", f"p{i}")
                    files[f"src/p{i}/{name}"] = text if name.endswith(".py") else f"package p{i};\n{text}"
            return support.write_files(self.tmp / str(side), files)

        self.verdict = support.run_json("check", version(1), version(2), status=None)
        folders = {(entry["after"] or entry["before"])["filePath"].split("/")[1]
                   for entry in self.verdict["unexplained"] if entry["kind"].startswith("changed")}
        return [name for i, name in enumerate(cases) if f"p{i}" in folders]

    def test_a_rename_that_may_change_behaviour_is_listed(self):
        self.assertEqual(self.listed(LISTED), list(LISTED))

    def test_a_complete_rename_passes(self):
        self.assertEqual(self.listed(PASSING), [])
        self.assertEqual(self.verdict["unexplained"], [])
        self.assertEqual([each for each in self.verdict["refactorings"] if "Rename" not in each["type"]], [])
