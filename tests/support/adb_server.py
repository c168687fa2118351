"""Stands in for the adb server and its devices, on a loopback port of its own.

The real `adb` program talks to it, so it has to follow the protocol.
"""

import shlex
import socketserver
import struct
import threading

PROTOCOL_VERSION = 41
_STDOUT, _EXIT = 1, 3


class AdbServer(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.devices = {"PHONE1": "device usb:1-1 product:p model:Pixel_8 transport_id:1"}
        self.api = 34
        self.abis = "arm64-v8a,armeabi-v7a,armeabi"
        self.install_answer = "Success\n"
        self.log = list
        self.log_ends = False
        self.commands = []
        self.installed = []
        self.closing = threading.Event()

    @property
    def environment(self):
        address = f"tcp:127.0.0.1:{self.server_address[1]}"
        return {"ADB_SERVER_SOCKET": address, "ANDROID_SERIAL": ""}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Connection(socketserver.StreamRequestHandler):
    def handle(self):
        while length := self.rfile.read(4):
            if not self._serve(self.rfile.read(int(length, 16)).decode()):
                return

    def _answer(self, text, status=b"OKAY"):
        self.wfile.write(status + b"%04x" % len(text.encode()) + text.encode())

    def _serve(self, service):
        """True if the connection now leads to a device."""
        if service == "host:version":
            self._answer(f"{PROTOCOL_VERSION:04x}")
        elif service == "host:devices-l":
            self._answer("".join(f"{s:<22} {rest}\n" for s, rest in self.server.devices.items()))
        elif service.endswith(":features"):
            self._answer("shell_v2,cmd")
        elif service.startswith(("host:tport:serial:", "host:transport:")):
            self.serial = service.removeprefix("host:tport:serial:").removeprefix("host:transport:")
            if self.serial not in self.server.devices:
                return self._answer(f"device '{self.serial}' not found", b"FAIL")
            self.wfile.write(b"OKAY" + struct.pack("<Q", 1) * service.startswith("host:tport"))
            return True
        elif service.startswith(("shell", "exec:")):
            kind, _, command = service.partition(":")
            self.wfile.write(b"OKAY")
            output = self._on_device(shlex.split(command)).encode()
            if ",v2" in kind:
                output = struct.pack("<BI", _STDOUT, len(output)) + output
                output += struct.pack("<BIB", _EXIT, 1, 0)
            self.wfile.write(output)
            self.connection.shutdown(1)
            self.rfile.read()
        else:
            self._answer(f"unknown host service {service}", b"FAIL")

    def _on_device(self, words):
        server = self.server
        server.commands.append((self.serial, *words))
        match words:
            case ["getprop"]:
                return (
                    f"[ro.build.version.sdk]: [{server.api}]\n"
                    f"[ro.product.cpu.abilist]: [{server.abis}]\n"
                )
            case ["cmd", "package", "install", *options]:
                server.installed.append(self.rfile.read(int(options[options.index("-S") + 1])))
                return server.install_answer
            case ["cmd", "package", "uninstall", _]:
                return "Success\n"
            case ["date", _]:
                return "05-17 10:00:00.000\n"
            case ["am", "start", *_]:
                return "Starting: Intent { }\n"
            case ["pidof", _]:
                return "4242\n"
            case ["logcat", *_]:
                self.wfile.write("".join(f"{line}\n" for line in server.log()).encode())
                if not server.log_ends:
                    server.closing.wait()
                return ""
        return f"/system/bin/sh: {words[0]}: inaccessible or not found\n"


def log_line(process, tag, text, level="I"):
    return f"05-17 10:00:01.000 {process:>5} {process:>5} {level} {tag:<8}: {text}"


def crash_report(app_id, process, frames, reporter=5000):
    texts = [
        "*** *** *** *** *** *** *** *** *** *** *** *** *** *** *** ***",
        "ABI: 'arm64'",
        f"pid: {process}, tid: {process}, name: main  >>> {app_id} <<<",
        "backtrace:",
        *(f"      #{number:02} pc {frame}" for number, frame in enumerate(frames)),
    ]
    return [log_line(reporter, "DEBUG", text, "F") for text in texts]
