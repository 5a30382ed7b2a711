"""A home router's UPnP side, as the Internet Gateway Device standard describes it."""

import contextlib
import re
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from stavrolexo.protocol.net.addresses import Address

SSDP = Address("239.255.255.250", 1900)
UPNP = "urn:schemas-upnp-org"
RULE = {"RemoteHost": "string", "ExternalPort": "ui2", "Protocol": "string"}
ACTIONS = {
    "GetExternalIPAddress": {"ExternalIPAddress": "string"},
    "GetStatusInfo": {"ConnectionStatus": "string"},
    "DeletePortMapping": RULE,
    "AddPortMapping": RULE
    | {"InternalPort": "ui2", "InternalClient": "string", "Enabled": "boolean"}
    | {"PortMappingDescription": "string", "LeaseDuration": "ui4"},
}


def tag(name, *contents, attributes=""):
    return f"<{name} {attributes}>{''.join(contents)}</{name}>"


def tags(**values):
    return "".join(tag(name, value) for name, value in values.items())


def device(kind, *contents):
    names = tags(deviceType=f"{UPNP}:device:{kind}:1", friendlyName=kind, UDN=f"uuid:{kind}")
    return tag("device", names, tags(manufacturer="Mock", modelName="Mock"), *contents)


def service(kind):
    urls = tags(SCPDURL="/actions.xml", controlURL=f"/{kind}", eventSubURL="/events")
    names = tags(
        serviceType=f"{UPNP}:service:{kind}:1", serviceId=f"urn:upnp-org:serviceId:{kind}1"
    )
    return tag("service", names, urls)


def description():
    """Like a DSL router's, it lists an idle connection before the one that is up."""
    services = tag("serviceList", service("WANIPConnection"), service("WANPPPConnection"))
    wan = device("WANDevice", tag("deviceList", device("WANConnectionDevice", services)))
    gateway = device("InternetGatewayDevice", tag("deviceList", wan))
    return tag("root", gateway, attributes=f'xmlns="{UPNP}:device-1-0"')


def actions():
    listed, variables = [], {}
    for name, arguments in ACTIONS.items():
        way = "out" if name.startswith("Get") else "in"
        each = (
            tags(name=f"New{key}", direction=way, relatedStateVariable=key) for key in arguments
        )
        argument_list = tag("argumentList", *(tag("argument", text) for text in each))
        listed.append(tag("action", tags(name=name), argument_list))
        variables |= arguments
    states = (
        tag("stateVariable", tags(name=name, dataType=kind), attributes='sendEvents="no"')
        for name, kind in variables.items()
    )
    parts = tag("actionList", *listed), tag("serviceStateTable", *states)
    return tag("scpd", *parts, attributes=f'xmlns="{UPNP}:service-1-0"')


class MockRouter:
    """`refuse` gives the UPnP error code for a mapping's arguments, or None to allow it."""

    def __init__(self, outside, host="127.0.0.1", *, multicast=False):
        self.outside, self.mappings, self.additions = outside, {}, 0
        self.status = "Connected"
        self.refuse = lambda _arguments: None
        self.pages = {"/root.xml": description(), "/actions.xml": actions()}
        self._http = ThreadingHTTPServer((host, 0), _Handler)
        self._http.router = self
        self.location = f"http://{host}:{self._http.server_port}/root.xml"
        self._ssdp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._ssdp.bind(("", SSDP.port) if multicast else (host, 0))
        self._ssdp.settimeout(0.1)
        if multicast:
            group = socket.inet_aton(SSDP.host) + socket.inet_aton(host)
            self._ssdp.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, group)
        self.address = Address(*self._ssdp.getsockname())
        threading.Thread(target=self._http.serve_forever, args=[0.05], daemon=True).start()
        threading.Thread(target=self._answer_searches, daemon=True).start()

    def close(self):
        self._http.shutdown()
        self._http.server_close()
        self._ssdp.close()

    def act(self, connection, action, arguments):
        """The answer's fields, or an error code."""
        if action == "GetExternalIPAddress":
            return {"NewExternalIPAddress": self.outside if "PPP" in connection else "0.0.0.0"}
        if action == "GetStatusInfo":
            return {"NewConnectionStatus": self.status if "PPP" in connection else "Unconfigured"}
        if arguments["RemoteHost"]:
            return 726  # RemoteHostOnlySupportsWildcard
        if action == "DeletePortMapping":
            del self.mappings[int(arguments["ExternalPort"])]
        elif code := self.refuse(arguments):
            return code
        else:
            self.mappings[int(arguments["ExternalPort"])] = arguments
            self.additions += 1
        return {}

    def _answer_searches(self):
        while self._ssdp.fileno() >= 0:
            with contextlib.suppress(OSError):
                search, sender = self._ssdp.recvfrom(2048)
                if found := re.search(rb"ST: ?(\S+InternetGatewayDevice:1)", search):
                    kind = found[1].decode()
                    lines = ["HTTP/1.1 200 OK", f"ST: {kind}", f"USN: uuid:mock::{kind}"]
                    lines += [f"LOCATION: {self.location}", "CACHE-CONTROL: max-age=120", "", ""]
                    self._ssdp.sendto("\r\n".join(lines).encode(), sender)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._reply(200, self.server.router.pages[self.path])

    def do_POST(self):
        kind, action = self.headers["SOAPAction"].strip('"').split("#")
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        answer = self.server.router.act(kind, action, dict(re.findall(r"<New(\w+)>([^<]*)", body)))
        if isinstance(answer, dict):
            content = tag(f"u:{action}Response", tags(**answer), attributes=f'xmlns:u="{kind}"')
        else:
            error = tags(errorCode=str(answer), errorDescription="No")
            detail = tag("UPnPError", error, attributes=f'xmlns="{UPNP}:control-1-0"')
            content = tag(
                "s:Fault", tags(faultcode="s:Client", faultstring="UPnPError", detail=detail)
            )
        soap = 'xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"'
        envelope = tag("s:Envelope", tag("s:Body", content), attributes=soap)
        self._reply(200 if isinstance(answer, dict) else 500, envelope)

    def _reply(self, status, text):
        self.send_response(status)
        self.send_header("Content-Type", 'text/xml; charset="utf-8"')
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass
