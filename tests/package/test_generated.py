"""The manual page and the completions, as groff and the shells read them."""

import re
import subprocess

import support


class Generated(support.TestCase):
    def generate(self, kind):
        return self.folder(kind, {"_refminer": support.run("generate", kind).stdout}) / "_refminer"

    def output(self, *command):
        result = subprocess.run(command, cwd=self.tmp, env=support.ENVIRONMENT, capture_output=True, text=True,
                                timeout=120)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def test_the_manual_has_every_command_and_option_of_the_help(self):
        page = self.output("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=200n", self.generate("man"))
        listing = support.run("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
        sections = dict(re.findall(r"^   refminer (\S+) (.*?)(?=^ {0,3}\S)", page, re.M | re.S))
        self.assertEqual(list(sections), [line.split()[0] for line in listing.splitlines()])
        for command, section in sections.items():
            for option in re.findall(r"^  (?:-\w, | {4})(--[\w-]+)", support.run(command, "--help").stdout, re.M):
                self.assertIn(option, section)

    def test_bash(self):
        script = self.generate("bash")

        def offers(*words):
            code = 'source "$0"; COMP_WORDS=(refminer "$@"); COMP_CWORD=$#; _refminer; printf "%s\\n" "${COMPREPLY[@]}"'
            return self.output("bash", "-c", code, script, *words).splitlines()

        self.assertEqual(offers("list"), ["list-types"])
        self.assertEqual(offers("mine", "--enc"), ["--encoding"])
        self.assertEqual(offers("mine", "--format", "js"), ["json", "jsonl"])
        self.assertEqual(offers("mine", "--format", "=", "c"), ["csv"])
        self.assertEqual(offers("mine", "--type", "extract\\ m"), ["Extract\\ Method"])
        self.assertEqual(offers("mine", "--type", "'Extract M"), ["Extract Method"])

    def test_fish(self):
        script = self.generate("fish")

        def offers(line):
            found = self.output("fish", "--no-config", "-c", "source $argv[1]; complete -C $argv[2]", script, line)
            return [offer.split("\t")[0] for offer in found.splitlines()]

        self.assertEqual(offers("refminer list"), ["list-types"])
        self.assertEqual(offers("refminer mine --enc"), ["--encoding"])
        self.assertEqual(offers("refminer mine --format js"), ["json", "jsonl"])
        self.assertEqual(offers("refminer mine --type Extract\\ Me"), ["Extract Method"])

    def test_zsh(self):
        """zsh completes only at a terminal, so this types a line and a tab at one, and has the line printed.

        The terminal may echo what is typed once or twice, so quotes keep the awaited words out of it.
        """
        code = """
            zmodload zsh/zpty
            zpty shell zsh -f -i
            zpty -w shell "fpath=($1 \\$fpath); autoload compinit; compinit -u -D"
            zpty -w shell 'refminer() { print -r -- "G"OT "${(j:|:)@}" "E"ND; exit }'
            zpty -w shell "$2"$'\\t'
            zpty -r shell text '*GOT*END*' || true
            print -r -- $text"""
        folder = self.generate("zsh").parent
        for line, completed in [
            ("refminer list", "list-types"),
            ("refminer mine --enc", "mine|--encoding"),
            ("refminer mine --format c", "mine|--format|csv"),
            ("refminer mine --type Extract\\ Me", "mine|--type|Extract Method"),
        ]:
            self.assertRegex(self.output("zsh", "-f", "-c", code, "zsh", folder, line),
                             f"GOT {re.escape(completed)}=? END")
