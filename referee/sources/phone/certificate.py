"""The home-made certificate. A browser gives its camera only to an https:// page."""

import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from referee.paths import user_folder, write_whole

FILE_NAME = "phone-key.pem"
_LIFE = timedelta(days=800)  # Apple allows 825.
_MARGIN = timedelta(days=30)  # for clocks that are wrong, and cafés that never switch off
_MOST_ADDRESSES = 8


def _made_for(addresses: list[IPv4Address]) -> bytes:
    key, start = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) - _MARGIN
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Tangram Referee")])
    certificate = (
        x509.CertificateBuilder(
            name, name, key.public_key(), x509.random_serial_number(), start, start + _LIFE
        )
        .add_extension(x509.SubjectAlternativeName(map(x509.IPAddress, addresses)), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + private


def _context(path: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context


def _good_for(path: Path) -> list[IPv4Address]:
    """None, if it is absent, damaged or near its end."""
    try:
        _context(path)
        certificate = x509.load_pem_x509_certificate(path.read_bytes())
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except (OSError, ValueError, x509.ExtensionNotFound):
        return []
    is_current = (
        certificate.not_valid_before_utc < datetime.now(UTC) < certificate.not_valid_after_utc - _MARGIN
    )
    return list(map(IPv4Address, names.get_values_for_type(x509.IPAddress))) if is_current else []


def tls_for(host: str) -> ssl.SSLContext:
    """It is kept for as long as it will do, since each new one brings the phone's warning back."""
    path, address = user_folder() / FILE_NAME, IPv4Address(host)
    if address not in (addresses := _good_for(path)):
        write_whole(path, _made_for([address, *addresses][:_MOST_ADDRESSES]), private=True)
    return _context(path)
