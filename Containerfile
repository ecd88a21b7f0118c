FROM docker.io/library/python:3.11-slim

WORKDIR /app
COPY requirements/run.txt .
RUN pip install --no-cache-dir -r run.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . \
    && useradd --create-home --uid 10001 threefold \
    && install -d -o threefold /data

USER 10001
# The default database is a file in the working folder.
WORKDIR /data
VOLUME /data
ENTRYPOINT ["threefold"]
CMD ["run"]
