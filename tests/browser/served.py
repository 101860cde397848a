import re
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit


class Served:
    """A command that serves a page, run as a designer runs it."""

    def __init__(self, folder, *arguments, port=0):
        self.folder = folder
        command = [sys.executable, "-m", "printkit", *arguments, "--no-open", "--port", str(port)]
        self.process = subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        self.said = ""
        while "Ctrl-C" not in self.said:
            self.said += (line := self.process.stdout.readline())
            assert line, self.said
        self.links = re.findall(r"https?://[\w.:]+/[\w/-]*", self.said)
        self.address = self.links[-1]
        self.port = urlsplit(self.address).port

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        if self.process.poll() is None:
            self.process.terminate()
            said = self.process.communicate(timeout=60)[0]
            assert said == "Stopped.\n", said

    def status(self, path, host=None, method="GET", body=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.port)
        connection.request(method, path, body, headers | ({"Host": host} if host else {}))
        with connection.getresponse() as response:
            return response.status
