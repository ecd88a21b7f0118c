FROM docker.io/library/python:3.11-slim

WORKDIR /app
COPY requirements/host.txt .
RUN pip install --no-cache-dir -r host.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . \
    && useradd --create-home --uid 10001 threefold \
    && install -d -m 700 -o threefold /data

USER 10001
# The default database is a file in the working folder.
WORKDIR /data
VOLUME /data
ENTRYPOINT ["threefold"]
# Docker restarts a container whatever its exit code.
CMD ["run", "--idle-if-misconfigured"]
