import re
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit


class Served:
    """A command that serves a page, run as a designer runs it."""

    def __init__(self, folder, *arguments):
        self.folder = folder
        command = [sys.executable, "-m", "printkit", *arguments, "--no-open", "--port", "0"]
        self.process = subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True)
        self.address = re.search(r"http://127\.0\.0\.1:\d+/\S*", self.process.stderr.readline())[0]
        self.port = urlsplit(self.address).port
        if "edit" in arguments:
            self.process.stderr.readline()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        if self.process.poll() is None:
            self.process.terminate()
            said = self.process.communicate(timeout=60)[1]
            assert said == "Stopped.\n", said

    def status(self, path, host=None, method="GET", body=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.port)
        connection.request(method, path, body, headers | ({"Host": host} if host else {}))
        with connection.getresponse() as response:
            return response.status
