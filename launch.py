"""The `logit-lab` command."""

import argparse
import socket
from pathlib import Path

import psutil

EVERY_INTERFACE = "0.0.0.0"
EXPOSURE = """\
Open to the network at {addresses}
Anyone who can reach this port can use the app, upload files into this machine's memory and keep
its processors busy. There is no password, and traffic, uploads included, is not encrypted.
Visitors cannot see one another's uploads, or this machine's files."""


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses, with loopback last."""
    found = (entry for entries in psutil.net_if_addrs().values() for entry in entries)
    addresses = [entry.address for entry in found if entry.family == socket.AF_INET]
    return sorted(addresses, key=lambda address: address.startswith(("127.", "169.254.")))


def network_options(listen_on: str, addresses: list[str]) -> list[str]:
    """Streamlit's options for serving others under this machine's own addresses and names."""
    name = socket.gethostname()
    hosts = [*addresses, "localhost", name, f"{name}.local"]
    return [
        f"--server.address={listen_on}",
        # Without an address to print, Streamlit asks an outside service for one.
        f"--browser.serverAddress={addresses[0]}",
        *(f"--server.allowedHosts={host}" for host in hosts),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="logit-lab", description="Explore logistic regression.")
    parser.add_argument("--port", type=int, default=8501, help="default: %(default)s")
    parser.add_argument(
        "--lan",
        nargs="?",
        const=EVERY_INTERFACE,
        metavar="ADDRESS",
        help="let others on the local network in, with no password; "
        "on every interface, or only at this machine's ADDRESS",
    )
    arguments = parser.parse_args()
    if not 0 < arguments.port < 2**16:
        parser.error("the port must be from 1 to 65535")
    options = [f"--server.port={arguments.port}"]
    if arguments.lan:
        addresses = own_addresses()
        if arguments.lan not in (EVERY_INTERFACE, *addresses):
            parser.error(f"this machine's addresses are {', '.join(addresses)}")
        addresses = addresses if arguments.lan == EVERY_INTERFACE else [arguments.lan]
        options += network_options(arguments.lan, addresses)
        links = ", ".join(f"http://{address}:{arguments.port}" for address in addresses)
        print(EXPOSURE.format(addresses=links), flush=True)

    from streamlit.web import cli  # Slow to import, and --help does not need it.

    cli.main(["run", str(Path(__file__).with_name("app.py")), *options])


if __name__ == "__main__":
    main()
