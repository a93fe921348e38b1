"""Headless Chromium, driven through the DevTools protocol on a pair of pipes."""

import base64
import json
import os
import select
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

TIME_LIMIT = 120
OPTIONS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --disable-dev-shm-usage --remote-debugging-pipe""".split()
SETTLE = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


class Browser:
    """One tab. `complaints` gathers its exceptions, console messages and refused requests."""

    def __init__(self) -> None:
        chromium = shutil.which("chromium")
        assert chromium, "install Chromium: apt-get install chromium"
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        options = [*OPTIONS, f"--user-data-dir={self.profile.name}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        # Chromium reads commands from descriptor 3 and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", chromium, *options],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0,
        )
        self.unread = b""
        self.last_id = 0
        self.complaints: list[Any] = []
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", targetId=target["targetId"], flatten=True)
        for domain in ("Page", "Runtime", "Log"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setDeviceMetricsOverride", width=1400, height=800, deviceScaleFactor=1, mobile=False)

    def close(self) -> None:
        with self.profile, self.process:
            self.process.terminate()

    def receive(self) -> Any:
        assert self.process.stdout
        while b"\0" not in self.unread:
            assert select.select([self.process.stdout], [], [], TIME_LIMIT)[0], "Chromium does not answer"
            more = self.process.stdout.read(1 << 20)
            assert more, "Chromium has ended"
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        if message.get("method") in ("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"):
            self.complaints.append(message["params"])
        return message

    def send(self, method: str, **params: Any) -> None:
        assert self.process.stdin
        self.last_id += 1
        command = {"id": self.last_id, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(command).encode() + b"\0")

    def call(self, method: str, **params: Any) -> Any:
        self.send(method, **params)
        while (message := self.receive()).get("id") != self.last_id:
            pass
        assert "result" in message, message
        return message["result"]

    def evaluate(self, script: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in answer, (script, answer, self.complaints)
        return answer["result"].get("value")

    def open(self, page: Path) -> None:
        self.send("Page.navigate", url=page.as_uri())
        while self.receive().get("method") != "Page.domContentEventFired":
            pass

    def texts(self, selector: str) -> list[str]:
        return list(self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map(e => e.textContent)"))

    def mouse(self, action: str, x: float, y: float) -> None:
        self.call("Input.dispatchMouseEvent", type=f"mouse{action}", x=x, y=y, button="left", clickCount=1)

    def click(self, selector: str, text: str = "") -> None:
        """With the mouse, on the first such element that holds the text."""
        x, y = self.evaluate(f"""{{
            const all = [...document.querySelectorAll({json.dumps(selector)})];
            const element = all.find(e => e.textContent.includes({json.dumps(text)}));
            element.scrollIntoView({{block: 'nearest', inline: 'start'}});
            const box = element.getBoundingClientRect();
            [box.left + Math.min(10, box.width / 2), box.top + Math.min(10, box.height / 2)];
        }}""")
        self.mouse("Pressed", x, y)
        self.mouse("Released", x, y)
        self.evaluate(SETTLE)

    def choose(self, selector: str, text: str) -> None:
        """Picks the first option of a menu that holds the text."""
        self.evaluate(f"""{{
            const menu = document.querySelector({json.dumps(selector)});
            menu.selectedIndex = [...menu.options].find(option => option.text.includes({json.dumps(text)})).index;
            menu.dispatchEvent(new Event('change'));
            {SETTLE};
        }}""")

    def screenshot(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
