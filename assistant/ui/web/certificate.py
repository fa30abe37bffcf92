"""The certificate for HTTPS, without which a browser lends no microphone. It is made on this machine."""

from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from assistant import paths
from assistant.writing import write_whole

# Apple refuses one that lasts over 825 days.
_LIFE = timedelta(days=800)
# It is dated back, and renewed early, by this much: the phones' clocks and ours may disagree.
_MARGIN = timedelta(days=7)


def certificate_for(addresses: Collection[str], now: datetime | None = None) -> Path:
    """A private file that holds a key and its certificate. Raises OSError if it cannot be written.

    It is kept as long as it suits, because every phone warns again about a new one.
    """
    path, now = paths.home() / "phones-certificate.pem", now or datetime.now(UTC)
    wanted = {IPv4Address(address) for address in addresses}
    if not _suits(path, wanted, now):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)  # Or the new key would inherit the old file's permissions.
        write_whole(path, _made(wanted, now), private=True)
    return path


def _suits(path: Path, addresses: set[IPv4Address], now: datetime) -> bool:
    with suppress(OSError, ValueError, TypeError, x509.ExtensionNotFound):
        saved = path.read_bytes()
        certificate = x509.load_pem_x509_certificate(saved)
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        return (
            serialization.load_pem_private_key(saved, None).public_key() == certificate.public_key()
            and addresses <= set(names.get_values_for_type(x509.IPAddress))
            and certificate.not_valid_before_utc <= now <= certificate.not_valid_after_utc - _MARGIN
        )
    return False


def _made(addresses: set[IPv4Address], now: datetime) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Arbitre")])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - _MARGIN)
        .not_valid_after(now + _LIFE)
        .add_extension(x509.SubjectAlternativeName(map(x509.IPAddress, sorted(addresses))), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + certificate.public_bytes(pem)
