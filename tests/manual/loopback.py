"""Peers and a DICOMweb server on this machine, in place of the hosts that examples name."""

import contextlib
import re
import socket
import threading

import pyigtl

import dicom_tools
from dicomweb.archive import Archive
from manual.stand_ins import HEAD

HOST = "127.0.0.1"
FRAMES = 12


def play_scanner(listener):
    message = pyigtl.ImageMessage(HEAD, device_name="Scanner").pack()
    with listener.accept()[0] as connection:
        connection.settimeout(None)
        connection.sendall(FRAMES * message)


def play_display(address):
    with socket.create_connection(address) as connection:
        while connection.recv(1 << 16):
            pass


@contextlib.contextmanager
def repeating(step, argument):
    stopped = threading.Event()

    def repeat():
        while not stopped.wait(0.05):
            with contextlib.suppress(ConnectionError, TimeoutError):
                step(argument)

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()


@contextlib.contextmanager
def peers():
    """Yields a function that turns the addresses in some code towards them, and refuses others."""
    archive = Archive(dicom_tools.stack(HEAD[20:24], range(4), SliceThickness=1))
    with socket.create_server((HOST, 0)) as scanner, socket.socket() as reserved, archive:
        scanner.settimeout(0.05)
        # This holds a free port, on which voxflow may listen.
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind((HOST, 0))
        ours = {"igtl": scanner.getsockname()[1], "igtl-server": reserved.getsockname()[1]}

        def turn(address):
            if address[1] == "https":
                return archive.origin
            assert address[1] in ours, f"no loopback server stands in for {address[0]}"
            return f"{address[1]}://{HOST}:{ours[address[1]]}"

        with repeating(play_scanner, scanner), repeating(play_display, reserved.getsockname()):
            yield lambda code: re.sub(r"([\w+-]*)://[^\s/'\"]*", turn, code)
