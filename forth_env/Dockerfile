# gforth, with what remote runtimes, coding agents and Harbor's verifier need beside it.
#
#   forth-env dockerfile | docker build -t forth-env:0.7.9 -
#
# The official image is Alpine, with gforth 0.7.9. On a Debian base, which E2B needs, this installs
# Debian's gforth 0.7.3.
ARG BASE=forthy42/gforth
FROM ${BASE}

USER root
RUN set -e; \
    common="bash ca-certificates curl git procps python3 tar tmux"; \
    if command -v apk >/dev/null; then \
        apk add --no-cache $common libgcc libstdc++ py3-pip; \
    else \
        apt-get update; \
        apt-get install -y --no-install-recommends $common gforth python3-pip python3-venv; \
        rm -rf /var/lib/apt/lists/*; \
        useradd --create-home gforth; \
    fi; \
    python3 -m venv /opt/forth-env; \
    /opt/forth-env/bin/pip install --no-cache-dir 'greenlet>=3.1,<4' 'pydantic>=2.11,<3' 'tenacity>=9,<10'; \
    mkdir -p /app; \
    chown gforth /app

# Agents install their own tools as root. The grader runs gforth as the user gforth.
ENV LANG=C.UTF-8
WORKDIR /app
CMD ["bash"]
