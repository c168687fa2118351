#!/bin/sh
# Makes /venv with what droidbuild needs to install tools, and /trusted.pem with the CAs to trust.
set -eu

own_cas=/source/docker/ca-bundle.pem
if ! python3 -c 'import ensurepip, tomllib' 2>/dev/null; then
    if [ -f "$own_cas" ]; then
        echo "Acquire::https::CAInfo \"$own_cas\";" >/etc/apt/apt.conf.d/99droidbuild
    fi
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
        ca-certificates python3-venv >/dev/null
fi

for bundle in /etc/ssl/certs/ca-certificates.crt "$own_cas"; do
    if [ -f "$bundle" ]; then cat "$bundle" && echo; fi
done >/trusted.pem

python3 -m venv /venv
/venv/bin/pip install --quiet --no-cache-dir --no-compile --cert /trusted.pem \
    --requirement /source/docker/requirements.txt
