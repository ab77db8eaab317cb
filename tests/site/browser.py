"""Drives headless Chromium through its DevTools pipe, with no server and no network."""

import contextlib
import json
import os
import select
import shutil
import subprocess
import tempfile
import time

import sample_reports

SECONDS_TO_ANSWER = 120


class Browser:
    """One tab. `problems` collects console errors and warnings, exceptions, dialogs and failed loads."""

    def __init__(self):
        self.profile = tempfile.mkdtemp(prefix="refminer-browser-")
        arguments = [
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--host-resolver-rules=MAP * ~NOTFOUND",
            "--remote-debugging-pipe",
            "--window-size=1280,900",
            f"--user-data-dir={self.profile}",
        ]
        if os.geteuid() == 0:
            arguments.append("--no-sandbox")  # Chromium refuses to start as root otherwise
        # Chromium reads commands from descriptor 3 and answers on 4.
        launch = ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null </dev/null', "sh", os.environ.get("CHROMIUM", "chromium")]
        self.process = subprocess.Popen(
            launch + arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, bufsize=0
        )
        self.unread = b""
        self.last_id = 0
        self.problems = []
        self.session = None
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
        for domain in ("Page", "Runtime", "Log"):
            self.call(f"{domain}.enable")

    def close(self):
        self.process.stdin.close()
        try:
            self.process.wait(SECONDS_TO_ANSWER)
        finally:
            self.process.kill()
            self.process.stdout.close()
            shutil.rmtree(self.profile, ignore_errors=True)

    def receive(self):
        while b"\0" not in self.unread:
            ready, _, _ = select.select([self.process.stdout], [], [], SECONDS_TO_ANSWER)
            chunk = self.process.stdout.read(1 << 16) if ready else b""
            if not chunk:
                raise RuntimeError("Chromium did not answer")
            self.unread += chunk
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        method, details = message.get("method"), message.get("params")
        if method in ("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Page.javascriptDialogOpening") or (
            method == "Log.entryAdded" and details["entry"]["level"] in ("warning", "error")
        ):
            self.problems.append(details)
        return message

    def call(self, method, **parameters):
        self.last_id += 1
        request = {"id": self.last_id, "method": method, "params": parameters}
        if self.session:
            request["sessionId"] = self.session
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while (message := self.receive()).get("id") != self.last_id:
            pass
        if "error" in message or "errorText" in message["result"]:
            raise AssertionError(f"{method} {parameters}: {message}")
        return message["result"]

    def evaluate(self, script):
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in answer:
            raise AssertionError(f"{script}: {answer['result'].get('description')}")
        return answer["result"].get("value")

    def settle(self):
        """Waits for the page's timers, and for the rows that its tables are loading."""
        self.evaluate("""new Promise(function look(done) {
            setTimeout(() => requestAnimationFrame(() => document.querySelector('[aria-busy]') ? look(done) : done()));
        })""")

    def wait_until(self, condition):
        """It may be of a page that is yet to load."""
        deadline = time.monotonic() + SECONDS_TO_ANSWER
        while time.monotonic() < deadline:
            with contextlib.suppress(AssertionError):
                if self.evaluate(f"document.readyState === 'complete' && Boolean({condition})"):
                    return self.settle()
            time.sleep(0.02)
        raise AssertionError(f"never true: {condition}")

    def back(self):
        here = json.dumps(self.evaluate("location.href"))
        self.evaluate("history.back()")
        self.wait_until(f"location.href !== {here}")

    def open(self, url):
        self.call("Page.navigate", url=url)
        self.wait_until(f"location.href === {json.dumps(url)}")

    def click(self, selector, text=""):
        """Clicks the first match that holds `text`."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        self.evaluate(
            f"{found}.find((node) => node.textContent.includes({json.dumps(text)}))"
            ".dispatchEvent(new MouseEvent('click', {bubbles: true, cancelable: true}))"
        )

    def follow(self, selector, text=""):
        """Clicks a link that leads to another address."""
        here = json.dumps(self.evaluate("location.href.split(/[?#]/)[0] + location.hash"))
        self.click(selector, text)
        self.wait_until(f"location.href.split(/[?#]/)[0] + location.hash !== {here}")

    def type(self, selector, text):
        self.evaluate(f"(box => (box.focus(), box.select()))(document.querySelector({json.dumps(selector)}))")
        self.call("Input.insertText", text=text)

    def choose(self, selector, value):
        self.evaluate(f"(menu => (menu.value = {json.dumps(value)}, menu.dispatchEvent(new Event('input'))))"
                      f"(document.querySelector({json.dumps(selector)}))")

    def press(self, key):
        code, text = {"Tab": (9, ""), "Enter": (13, "\r"), " ": (32, " "), "ArrowDown": (40, "")}[key]
        for kind in "keyDown", "keyUp":
            self.call("Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code, text=text)

    def texts(self, selector):
        """Of the matches that a reader can see."""
        self.settle()
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.evaluate(f"{found}.filter((node) => node.checkVisibility()).map((node) => node.textContent)")

    def use_colours(self, scheme):
        self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])

    def resize(self, width):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=500, deviceScaleFactor=1, mobile=False)

    def is_on_screen(self, selector):
        self.settle()
        boxes = f"[...document.querySelectorAll('{selector}')].map((node) => node.getBoundingClientRect())"
        return self.evaluate(f"{boxes}.some((box) => box.top >= 0 && box.bottom <= innerHeight)")


class TestCase(sample_reports.TestCase):
    """A test fails if the browser met a problem."""

    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        super().setUp()
        self.browser.resize(1280)

    def tearDown(self):
        problems, self.browser.problems = self.browser.problems, []
        self.assertEqual(problems, [])
