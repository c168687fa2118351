"""Signing keys, made by the JDK's keytool and by OpenSSL."""

from tests.support.tools import run, tool

PASSWORD = "store-secret"


def add_key(store, alias="release", kind="PKCS12", algorithm="RSA", key_password=PASSWORD):
    size = ("-keysize", "2048") if algorithm == "RSA" else ("-groupname", "secp256r1")
    run(
        *(tool("keytool"), "-genkeypair", "-keystore", store, "-storetype", kind),
        *("-storepass", PASSWORD, "-keypass", key_password, "-alias", alias),
        *("-keyalg", algorithm, *size, "-dname", f"CN={alias}", "-validity", "9000"),
    )
    return store


def pem_pair(folder):
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    run(
        *(tool("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-subj", "/CN=release"),
        *("-keyout", key, "-out", certificate, "-passout", f"pass:{PASSWORD}", "-days", "9000"),
    )
    return key, certificate
