"""Dask's settings for a cluster that only plays games."""

# Left alone, each of Dask's processes wakes over a hundred times a second to watch itself.
THRIFT = {
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "1s",
    "distributed.admin.system-monitor.interval": "5s",
}
