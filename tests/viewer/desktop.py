"""What a desktop does to a window, and xdotool cannot."""

from Xlib import X, Xatom, display
from Xlib.protocol import event

from viewer.screen import wait_for


def set_dots_per_inch(screen, dots):
    server = display.Display(screen.name)
    resources = f"Xft.dpi:\t{dots}\n".encode()
    server.screen().root.change_property(Xatom.RESOURCE_MANAGER, Xatom.STRING, 8, resources)
    server.sync()
    server.close()


def close(window):
    """As the button in the title bar does it."""
    server = display.Display(window.screen.name)
    target = server.create_resource_object("window", int(window.id))
    data = (32, [server.intern_atom("WM_DELETE_WINDOW"), X.CurrentTime, 0, 0, 0])
    kind = server.intern_atom("WM_PROTOCOLS")
    target.send_event(event.ClientMessage(window=target, client_type=kind, data=data))
    server.sync()
    server.close()


def drop(window, path):
    """As a file manager does it, by the XDND protocol."""
    server = display.Display(window.screen.name)
    atom = server.intern_atom
    source = server.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
    source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
    target = server.create_resource_object("window", int(window.id))
    for kind, data in (
        ("XdndEnter", [5 << 24, atom("text/uri-list"), 0, 0]),
        ("XdndDrop", [0, X.CurrentTime, 0, 0]),
    ):
        message = event.ClientMessage(
            window=target, client_type=atom(kind), data=(32, [source.id, *data])
        )
        target.send_event(message)
    server.sync()

    def receive(kind):
        received = server.pending_events() and server.next_event()
        return received and received.type == kind and received

    request = wait_for(lambda: receive(X.SelectionRequest), "the window to ask for the file")
    request.requestor.change_property(
        request.property, request.target, 8, path.as_uri().encode() + b"\r\n"
    )
    fields = ("time", "requestor", "selection", "target", "property")
    request.requestor.send_event(
        event.SelectionNotify(**{name: getattr(request, name) for name in fields})
    )
    server.sync()
    wait_for(lambda: receive(X.ClientMessage), "the window to finish the drop")
    server.close()
