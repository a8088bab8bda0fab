"""Messages generated from `proto/sidegate/v1` by `clients/python/generate`."""
